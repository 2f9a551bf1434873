/* For process.c. "save FILE" saves its input, "fail" fails with a long log, and "wait" waits.
 * Otherwise it lists its arguments on descriptor 3, and prints their number. */
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

int main(int argc, char **argv) {
    if (argc == 3 && strcmp(argv[1], "save") == 0) {
        FILE *file = fopen(argv[2], "wb");
        char bytes[4096];
        for (ssize_t count; file && (count = read(STDIN_FILENO, bytes, sizeof bytes)) > 0;)
            fwrite(bytes, 1, (size_t)count, file);
        return !file || fclose(file) != 0;
    }
    if (argc == 2 && strcmp(argv[1], "fail") == 0) {
        for (int i = 0; i < 20000; i++)
            fputs("it went wrong\n", stderr);
        return 3;
    }
    if (argc == 2 && strcmp(argv[1], "wait") == 0)
        return nanosleep(&(struct timespec){.tv_sec = 3600}, NULL);
    FILE *side = fdopen(3, "w");
    for (int i = 1; side && i < argc; i++)
        fprintf(side, "[%s]\n", argv[i]);
    printf("%d", argc - 1);
    return !side;
}
