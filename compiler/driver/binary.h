/* Looks into ELF files and archives. What is damaged, or something else, seems to hold nothing. */
#ifndef MPLC_DRIVER_BINARY_H
#define MPLC_DRIVER_BINARY_H

#include "driver/files/file.h"

/* The contents of the first section of that name, or no bytes. */
Bytes binary_section(Bytes file, const char *name);

typedef enum Mention { MENTION_NONE, MENTION_USE, MENTION_DEFINITION } Mention;

/* What other files see of a symbol: in a linked file, only the dynamic ones count. */
Mention binary_mention(Bytes file, const char *name);

/* A walk over an archive's members. Start with only `archive` set. */
typedef struct ArchiveMember {
    Bytes archive;
    Bytes name, contents;
    Bytes long_names;
    size_t next;
} ArchiveMember;

bool binary_next_member(ArchiveMember *member);

#endif
