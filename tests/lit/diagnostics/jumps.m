// A singular jump cannot cross the edge of a statement that has an active set of its own.
// RUN: %verify %s
plural int v;
int n;

void crossing(void)
{
    if (v) goto out; // error: 'goto' cannot leave a plurally controlled statement: a branch of a plural 'if'
    if (v) { goto other; } else { other:; } // error: cannot leave
    goto in_loop; // error: 'goto' cannot enter a plurally controlled statement: a loop
    do { in_loop:; } while (v);
    all goto out; // error: an 'all' statement
    switch (v) { case 0: goto next; case 1: next:; } // error: a case of a plural 'switch'
    v && ({ goto out; 1; }); // error: an operand that depends on a plural test
out:;
}

void parking(void)
{
    for (;;) { if (n) goto out; if (v) break; } // error: a loop that PEs leave at different times
    for (;;) { all continue; goto out; } // error: a loop
    switch (n) { case 0: if (v) break; goto out; } // error: a switch that PEs leave
    for (;;) { switch (n) { case 0: if (v) break; continue; } goto out; } // error: a loop
    for (;;) { switch (n) { case 0: if (v) continue; if (n) break; goto on; } on:; } // error: a switch
out:;
}

void allowed(void)
{
    if (v) { again: if (n--) goto again; }
    while (v) { if (n) goto skip; v--; skip:; }
    for (;;) { if (v) return; if (n) goto out; }
    for (;;) { while (n) if (v) break; goto out; }
    switch (n) { case 0: if (v) break; case 1: if (n) { case 2:; } }
    switch (v) { { case 0: { int local; case 1:; } } default:; }
out:;
}

void labels(void)
{
    switch (n) { if (v) { case 0:; } } // error: a switch cannot enter a plurally controlled statement
    switch (v) { if (n) { case 0:; } } // error: a 'case' label of a plural switch cannot be inside a nested statement
    switch (n) { int a[n]; case 0:; } // error: cannot jump into the scope of an array of run-time size
    switch (n) { case 1 ... 5: case 4:; } // error: duplicate case value
    switch (n) { default: default:; } // error: duplicate 'default'
    switch (n) { case n:; } // error: a case label must be an integer constant
    goto inside; // error: cannot jump into a statement expression
    ({ inside:; });
    goto finnish; // error: the label 'finnish' is not defined; did you mean 'finish'?
    case 1: // error: 'case' is not inside a switch
    break; // error: 'break' is not inside a loop or a switch
    for (;; ({ continue; })); // error: cannot leave a loop's test or step
finish:;
finish:; // error: redefinition of the label 'finish'
}

void computed(plural int v, void *where)
{
    where = &&nowhere; // error: the label 'nowhere' is not defined
    if (v)
        goto *where; // error: 'goto' cannot leave a plurally controlled statement
    where = &&inside;
    if (v) {
inside:; // error: 'goto' cannot enter a plurally controlled statement
    }
}
