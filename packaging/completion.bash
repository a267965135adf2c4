# bash completion for mplc, mpl and mpl_cc. The options come from --help.
# shellcheck disable=SC2207

_mplc_options()
{
    "$1" --help 2>/dev/null | awk '/^  -/ {
        sub(/^  /, ""); sub(/  .*/, "")
        for (i = split($0, options, ", "); i; i--) {
            option = options[i]
            sub(/ .*/, "", option)
            if (option ~ /=[A-Z]|,/)
                sub(/[A-Z][A-Za-z]*$/, "", option)
            stem = substr(option, 1, index(option, "="))
            for (j = split(option, choices, "|"); j; j--)
                print (j > 1 ? stem : "") choices[j]
        }
    }'
}

_mplc()
{
    local cur prev words cword word
    _init_completion -n = || return

    # What follows the file of `mplc run` belongs to the program.
    for word in "${words[@]:2:cword>2?cword-2:0}"; do
        if [[ ${words[1]} == run && $word == *.m ]]; then
            _filedir
            return
        fi
    done

    case $prev in
    -o | -MF | -include) _filedir; return ;;
    -I | -L) _filedir -d; return ;;
    -x) COMPREPLY=($(compgen -W 'mpl c none' -- "$cur")); return ;;
    -D | -U | -l) return ;;
    esac

    if [[ $cur == -* ]]; then
        local levels='-march=native -march=x86-64 -march=x86-64-v3 -march=x86-64-v4'
        [[ $cur == -march=* && $HOSTTYPE == x86_64 ]] || levels=
        __expand_tilde_by_ref 'words[0]'
        COMPREPLY=($(compgen -W "$(_mplc_options "${words[0]}") $levels" -- "$cur"))
        [[ ${#COMPREPLY[@]} == 1 && ${COMPREPLY[0]} == *[=,] ]] && compopt -o nospace
        [[ $cur == *=* && $COMP_WORDBREAKS == *=* ]] && COMPREPLY=("${COMPREPLY[@]#*=}")
        return 0
    fi
    ((cword == 1)) && COMPREPLY=($(compgen -W run -- "$cur"))
    _filedir '@(m|c|o|a|so|s)'
}

complete -F _mplc mplc mpl mpl_cc
