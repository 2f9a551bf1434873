#include "base/spelling.h"

#include "base/numbers.h"

#include <string.h>
#include <strings.h>

enum { MAX_COMPARED = 48 };

/* How many letters must be added, dropped, changed or swapped to turn one word into the other. */
static int edit_distance(const char *a, const char *b) {
    int rows = (int)strnlen(a, MAX_COMPARED), columns = (int)strnlen(b, MAX_COMPARED);
    int cost[MAX_COMPARED + 1][MAX_COMPARED + 1] = {{0}};
    for (int i = 0; i <= rows; i++) {
        for (int j = 0; j <= columns; j++) {
            cost[i][j] = i + j;
            if (i > 0 && j > 0)
                cost[i][j] =
                    ag_min(ag_min(cost[i - 1][j], cost[i][j - 1]) + 1,
                           cost[i - 1][j - 1] + (strncasecmp(&a[i - 1], &b[j - 1], 1) != 0));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = ag_min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

int ag_nearest_name(const char *word, const char *const *names, int count) {
    int nearest = -1;
    int least = (int)strnlen(word, MAX_COMPARED) / 3 + 1;
    for (int i = 0; i < count; i++) {
        int distance = edit_distance(word, names[i]);
        if (distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}
