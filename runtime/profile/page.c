#include "profile/page.h"

#include "profile/document.h"

/* Makes a string of a file in page/. mk/profile.mk knows of the dependency. */
#define EMBED(name, file) \
    extern const char name[] __attribute__((visibility("hidden"))); \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"runtime/profile/page/" file "\"\n" \
            ".byte 0\n.popsection")

EMBED(mpl_page_markup, "page.html");
EMBED(mpl_page_style, "page.css");
EMBED(mpl_page_script, "page.js");

void mpl_page_write(FILE *out, const MplBill *bill)
{
    fprintf(out, "%s<style>\n%s</style>\n<script id=\"profile\" type=\"application/json\">",
            mpl_page_markup, mpl_page_style);
    mpl_document_write(out, bill);
    fprintf(out, "</script>\n<script>\n%s</script>\n", mpl_page_script);
}
