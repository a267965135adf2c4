# Turns docs/commands.md into mplc's man page. It knows the Markdown that the page uses: headings,
# paragraphs, lists, tables, code and links.

function escape(text) {
    gsub(/\\/, "\\\\e", text)
    gsub(/'/, "\\(aq", text)
    return text
}

# `code` becomes bold, with the hyphens of a command line; a link becomes its text.
function inline(text,    count, parts, result, i) {
    while (match(text, /\[[^]]*\]\([^)]*\)/)) {
        result = substr(text, RSTART + 1, RLENGTH)
        text = substr(text, 1, RSTART - 1) substr(result, 1, index(result, "](") - 1) \
            substr(text, RSTART + RLENGTH)
    }
    count = split(escape(text), parts, "`")
    result = "\\&" parts[1]
    for (i = 2; i <= count; i += 2) {
        gsub(/-/, "\\-", parts[i])
        result = result "\\fB" parts[i] "\\fR" parts[i + 1]
    }
    return result
}

# A table's first column gives the terms of a list. A heading that stands alone is a subsection.
function table_row(    count, cells, i) {
    gsub(/\\\|/, "\001")
    count = split($0, cells, / *\| */)
    for (i = 2; i < count; i++) {
        gsub(/\001/, "|", cells[i])
        cells[i] = cells[i] == "" ? "" : inline(cells[i])
    }
    if (++row == 1 && cells[3] == "")
        print ".SS " cells[2]
    if (row > 2) {
        print ".TP\n" cells[2]
        for (i = 3; i < count; i++)
            print cells[i] "."
    }
}

BEGIN {
    print ".TH MPLC 1 \"\" \"mplc " version "\"\n.nh\n.ad l\n.SH NAME"
    print "mplc, mpl, mpl_cc, mpar, mpranlib, mplimit \\- compile MPL, the data-parallel C of the MasPar\n.SH SYNOPSIS"
    print "\\fBmplc\\fR [\\fIoption\\fR...] \\fIfile\\fR...\n.br"
    print "\\fBmplc run\\fR [\\fIoption\\fR...] \\fIfile\\fR [\\fIargument\\fR...]"
}

/^```/ { print (in_code = !in_code) ? ".PP\n.RS 4\n.EX" : ".EE\n.RE"; next }
in_code { $0 = escape($0); gsub(/-/, "\\-"); print "\\&" $0; next }
/^$/ { starts_paragraph = 1; row = 0; next }
/^# / { print ".SH DESCRIPTION"; next }
/^## / { print ".SH " toupper(substr($0, 4)); next }
/^\|/ { table_row(); next }
/^- / { print ".IP \\(bu 2\n" inline(substr($0, 3)); starts_paragraph = 0; next }
{ sub(/^ +/, ""); print (starts_paragraph ? ".PP\n" : "") inline($0); starts_paragraph = 0 }

END {
    print ".SH SEE ALSO\n.BR cc (1).\nThe manual is in \\fIshare/doc/mplc\\fR under mplc's prefix,"
    print "and the samples are in \\fIshare/mplc/samples\\fR."
}
