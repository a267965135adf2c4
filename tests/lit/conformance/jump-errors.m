// RUN: %verify %s

plural int v;
int n;

/* Rule 5.2.4 */
void labels(void)
{
    switch (v) {
    case 0: {
    case 1: v++;
    }
        if (n) {
        case 2: v++; // error: case
        }
        while (n) {
        case 3: v++; // error: case
        }
        all {
        default: v++; // error: plural
        }
    }
}

/* Rule 5.3.4, in each of the functions below. */
void arms(void)
{
    goto inside; // error: goto
    if (v) {
    inside:
        if (n)
            goto inside;
        goto other; // error: goto
    } else {
    other:
        goto after; // error: goto
    }
after:;
}

void loops(void)
{
    while (v) {
    again:
        if (n)
            goto again;
        goto after; // error: goto
    }
after:
    goto again; // error: goto
}

void everywhere(void)
{
    all {
    inside:
        goto after; // error: goto
    }
after:
    goto inside; // error: goto
}

void sections(void)
{
    switch (v) {
    case 0:
    first:
        if (n)
            goto first;
    case 1:
        goto first; // error: goto
    }
}

void singular_tests(void)
{
    while (n) {
        if (v)
            v++;
        goto between;
    }
between:
    while (n) {
        goto after; // error: goto
        if (v)
            continue;
    }
    switch (n) {
    case 0:
        if (v)
            break;
    case 1:
        goto after; // error: goto
    }
after:;
}

void singular_switch(void)
{
    switch (n) {
    case 0:
        if (v) {
        case 1: v++; // error: plural
        }
    }
}
