/* A file's bytes as a string in the program. The path is from the project's root. */
#ifndef HUGER_BASE_EMBED_H
#define HUGER_BASE_EMBED_H

#define EMBED(name, path)                                                                                    \
    __asm__(".pushsection .rodata\n.globl " #name "\n.hidden " #name "\n" #name ":\n.incbin \"" path         \
            "\"\n.byte 0\n.popsection");                                                                     \
    extern const char(name)[]

#endif
