#include "scene/matrix.h"

#include <math.h>

AgMatrix ag_matrix_from(const float columns[16]) {
    AgMatrix matrix;
    for (int i = 0; i < 16; i++)
        matrix.m[i] = columns[i];
    return matrix;
}

void ag_matrix_store(AgMatrix matrix, float columns[16]) {
    for (int i = 0; i < 16; i++)
        columns[i] = (float)matrix.m[i];
}

AgMatrix ag_matrix_product(AgMatrix left, AgMatrix right) {
    AgMatrix product = {{0}};
    for (int column = 0; column < 16; column += 4)
        for (int k = 0; k < 4; k++)
            for (int row = 0; row < 4; row++)
                product.m[column + row] += left.m[4 * k + row] * right.m[column + k];
    return product;
}

static void swap_columns(AgMatrix *matrix, int a, int b) {
    for (int row = 0; row < 4; row++) {
        double kept = matrix->m[4 * a + row];
        matrix->m[4 * a + row] = matrix->m[4 * b + row];
        matrix->m[4 * b + row] = kept;
    }
}

static void add_column(AgMatrix *matrix, int to, int from, double factor) {
    for (int row = 0; row < 4; row++)
        matrix->m[4 * to + row] += factor * matrix->m[4 * from + row];
}

/* Gauss-Jordan elimination by columns, with partial pivoting. */
bool ag_matrix_invert(AgMatrix matrix, AgMatrix *inverse) {
    *inverse = (AgMatrix){{[0] = 1, [5] = 1, [10] = 1, [15] = 1}};
    for (int row = 0; row < 4; row++) {
        int largest = row;
        for (int column = row + 1; column < 4; column++)
            if (fabs(matrix.m[4 * column + row]) > fabs(matrix.m[4 * largest + row]))
                largest = column;
        swap_columns(&matrix, row, largest);
        swap_columns(inverse, row, largest);
        double pivot = matrix.m[4 * row + row];
        if (!isnormal(pivot))
            return false;
        for (int i = 4 * row; i < 4 * row + 4; i++) {
            matrix.m[i] /= pivot;
            inverse->m[i] /= pivot;
        }
        for (int column = 0; column < 4; column++) {
            double factor = column == row ? 0 : -matrix.m[4 * column + row];
            add_column(&matrix, column, row, factor);
            add_column(inverse, column, row, factor);
        }
    }
    return true;
}
