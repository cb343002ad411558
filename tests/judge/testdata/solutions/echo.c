/* Prints its input. With -DSPACES=1, each line gets a space at its end. */
#include <stdio.h>

static char input[1 << 16], padded[2 << 16];

int main(void) {
    size_t count;
    while ((count = fread(input, 1, sizeof input, stdin)) > 0) {
#if SPACES
        char *end = padded;
        for (size_t i = 0; i < count; i++) {
            if (input[i] == '\n') *end++ = ' ';
            *end++ = input[i];
        }
        fwrite(padded, 1, end - padded, stdout);
#else
        fwrite(input, 1, count, stdout);
#endif
    }
}
