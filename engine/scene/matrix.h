/* 4x4 matrices in doubles, by column, for products that would cancel in floats. cglm has none. */
#ifndef AG_SCENE_MATRIX_H
#define AG_SCENE_MATRIX_H

#include <stdbool.h>

typedef struct AgMatrix {
    double m[16];
} AgMatrix;

AgMatrix ag_matrix_from(const float columns[16]);
void ag_matrix_store(AgMatrix matrix, float columns[16]);
AgMatrix ag_matrix_product(AgMatrix left, AgMatrix right);
/* Returns false if there is no inverse. */
bool ag_matrix_invert(AgMatrix matrix, AgMatrix *inverse);

#endif
