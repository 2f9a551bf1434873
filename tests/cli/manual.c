/* The help, the man page and docs/command.md say what the table of options says. */
#include "cli/options.h"
#include "cli/support.h"

#include <stdio.h>

static int occurrences(const char *text, const char *words) {
    int count = 0;
    for (; (text = strstr(text, words)); text++)
        count++;
    return count;
}

static char *without_backslashes(char *text) {
    char *to = text;
    for (const char *from = text; *from; from++)
        if (*from != '\\')
            *to++ = *from;
    *to = '\0';
    return text;
}

TEST(the_manuals_list_every_option_and_no_other) {
    const char *page = without_backslashes(project_text("docs/command.md"));
    const char *man = without_backslashes(project_text("cli/afterglow.1"));
    SUCCEEDS("afterglow --help");
    const Option *option = options;
    for (; option->name; option++) {
        char row[256];
        snprintf(row, sizeof row, "| `%s%s%s` | %s | %s |", option->name, option->value ? " " : "",
                 option->value ? option->value : "", option->meaning,
                 takes_option(VIEW, option) ? "yes" : "no");
        ck_assert_msg(strstr(page, row), "docs/command.md lacks %s", row);
        ck_assert(option->per_output == (strstr(page, row) < strstr(page, "to the whole run")));

        if (option->value)
            snprintf(row, sizeof row, ".BI %s \" %s\"\n", option->name, option->value);
        else
            snprintf(row, sizeof row, ".B %s\n", option->name);
        ck_assert_msg(strstr(man, row), "the man page lacks %s", row);
        const char *meaning = strstr(man, row) + strlen(row);
        ck_assert_msg(strncmp(meaning + 1, option->meaning + 1, strlen(option->meaning) - 1) == 0,
                      "the man page should say: %s", option->meaning);
        ck_assert(option->per_output == (meaning < strstr(man, "For the whole run")));
        ASSERT_CONTAINS(printed, option->meaning);
    }
    ck_assert_int_eq(occurrences(page, "\n| `--"), option - options);
    ck_assert_int_eq(occurrences(man, ".TP\n.BI --") + occurrences(man, ".TP\n.B --"),
                     option - options);
}
