/* embed_shader INPUT OUTPUT [--strip]: writes a header that holds blur.glsl as `AgShader
 * blur_glsl`. Stripping leaves out comments and needless spaces, and keeps the lines' numbers. */
#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static bool is_in_word(char c) {
    return isalnum((unsigned char)c) || c == '_' || c == '.' || c == '\\';
}

/* A space matters in a directive, between two words, and between two signs, as in `a - -b`. */
static bool is_needless_space(const char *line, const char *c) {
    if (*c != ' ' || *line == '#')
        return false;
    bool between_signs = strchr("+-*/<>&|=", c[-1]) && strchr("+-*/<>&|=", c[1]);
    return !between_signs && !(is_in_word(c[-1]) && is_in_word(c[1]));
}

static void write_line(FILE *output, char *line, bool strip) {
    char *comment = strstr(line, "//");
    if (strip && comment)
        memcpy(comment, "\n", 2);
    line += strip ? strspn(line, " ") : 0;
    for (const char *c = line; *c; c++)
        if (!strip || !is_needless_space(line, c))
            fprintf(output, "'\\%o',", (unsigned char)*c);
    fputc('\n', output);
}

static void write_header(FILE *input, FILE *output, const char *file, bool strip) {
    char name[128];
    snprintf(name, sizeof name, "%s", file);
    for (char *c = name; *c; c++)
        if (!isalnum((unsigned char)*c))
            *c = '_';

    /* Characters, not a string: C promises only 4095 to a literal. */
    fprintf(output, "#include <afterglow/basics.h>\n\nstatic const char %s_text[] = {\n", name);
    for (char line[4096]; fgets(line, sizeof line, input);)
        write_line(output, line, strip);
    fprintf(output, "0};\nstatic const AgShader %s = {%s_text, \"%s\", 1};\n", name, name, file);
}

int main(int argc, char **argv) {
    if (argc < 3)
        return 2;
    FILE *input = fopen(argv[1], "rb");
    FILE *output = input ? fopen(argv[2], "w") : NULL;
    if (!output) {
        perror(argv[input ? 2 : 1]);
        return 1;
    }
    const char *slash = strrchr(argv[1], '/');
    write_header(input, output, slash ? slash + 1 : argv[1], argc > 3);
    fclose(input);
    return fclose(output) != 0;
}
