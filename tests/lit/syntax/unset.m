// Old programs test singular variables that they never set. Whatever the value, the code goes on.
// RUN: %mplc -O2 %s -o %t && %t | grep -x ok
#include <stdio.h>

int main(void)
{
    int unset;
    const char *word;
    if (unset)
        word = "ok";
    else
        word = "look" + 2;
    puts(word);
}
