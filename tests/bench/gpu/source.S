/* Links in the text of the file KERNELS. */
    .section .rodata
    .globl device_source
device_source:
    .incbin KERNELS
    .byte 0
    .section .note.GNU-stack, "", %progbits
