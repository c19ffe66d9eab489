/* Drives M4RI as a separate program, so that it is never linked with Unlit.
 *
 *   m4ri solve < board.pbm    writes the presses for a plain board; both are P4 bitmaps
 *   m4ri rank < matrix        writes the rank, and the nanoseconds of the faster of M4RI's two eliminations
 *
 * A matrix is square, with a side that is a multiple of 64, and is its words in reading order.
 */
#include <m4ri/m4ri.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

static int solve(void) {
    int width, height;
    if (scanf("P4 %d %d", &width, &height) != 2 || getchar() == EOF) return 2;
    int cells = width * height, byte = 0;
    mzd_t *matrix = mzd_init(cells, cells), *lights = mzd_init(cells, 1);
    for (int cell = 0; cell < cells; cell++) {
        int column = cell % width;
        if (column % 8 == 0) byte = getchar();
        mzd_write_bit(lights, cell, 0, byte >> (7 - column % 8) & 1);
        mzd_write_bit(matrix, cell, cell, 1);
        if (column > 0) mzd_write_bit(matrix, cell, cell - 1, 1);
        if (column < width - 1) mzd_write_bit(matrix, cell, cell + 1, 1);
        if (cell >= width) mzd_write_bit(matrix, cell, cell - width, 1);
        if (cell < cells - width) mzd_write_bit(matrix, cell, cell + width, 1);
    }
    if (mzd_solve_left(matrix, lights, 0, 1) != 0) return 1;
    printf("P4\n%d %d\n", width, height);
    for (int cell = 0; cell < cells; cell++) {
        int column = cell % width;
        byte = (column % 8 ? byte : 0) | mzd_read_bit(lights, cell, 0) << (7 - column % 8);
        if (column % 8 == 7 || column == width - 1) putchar(byte);
    }
    return 0;
}

static long long nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

static int rank(void) {
    struct stat input;
    if (fstat(0, &input) != 0) return 2;
    int side = 64;
    while ((long long)side * side < 8LL * input.st_size) side += 64;
    mzd_t *matrix = mzd_init(side, side);
    for (int row = 0; row < side; row++)
        if (fread(mzd_row(matrix, row), side / 8, 1, stdin) != 1) return 2;
    mzd_t *copy = mzd_copy(NULL, matrix);
    mzp_t *rows = mzp_init(side), *columns = mzp_init(side);

    long long start = nanoseconds();
    int by_ple = mzd_ple(matrix, rows, columns, 0);
    long long middle = nanoseconds();
    int by_four_russians = mzd_echelonize_m4ri(copy, 0, 0);
    long long first = middle - start, second = nanoseconds() - middle;
    printf("rank %d in %lld ns\n", by_ple, first < second ? first : second);
    return by_ple != by_four_russians;
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "solve") == 0) return solve();
    if (argc == 2 && strcmp(argv[1], "rank") == 0) return rank();
    fputs("usage: m4ri solve|rank < FILE\n", stderr);
    return 2;
}
