/* Times conversion from 64 bytes to 100 MiB, and checks what comes of it. */
#include "conversion.h"

#define LARGEST (100 * MIB)

static const char western[] = "Transferência de 1.250,00 para a conta 0042-7 concluída hoje. ";
static const char japanese[] = "口座 0042-7 への振込 1,250 円 was completed today, OK.   ";
_Static_assert(sizeof western == 65 && sizeof japanese == 65, "a line has 64 bytes in UTF-8");

static MQLONG translate(MQLONG from, const char *source, MQLONG bytes, MQLONG to, char *target) {
    const MQLONG orders = MQDCC_SOURCE_ENC_NATIVE | MQDCC_TARGET_ENC_NATIVE;
    OK(MQXCNVC(hconn, orders, from, bytes, (char *)source, to, 2 * LARGEST, target, &length, &cc, &rc));
    return length;
}

static double processor_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

CASE(text_of_every_size_converts) {
    const struct {
        MQLONG from, to;
        const char *line;
    } pairs[] = {{37, 819, western}, {37, 1208, western}, {1208, 37, western}, {1200, 1208, western},
                 {1208, 1200, western}, {939, 1208, japanese}, {1208, 943, japanese}};
    const MQLONG sizes[] = {64, 2048, MIB, LARGEST};
    char *source = malloc(2 * LARGEST), *target = malloc(2 * LARGEST), line[256], expected[256];
    CHECK(source && target);
    start();
    for (int i = 0; i < COUNT(pairs); i++) {
        MQLONG before = translate(1208, pairs[i].line, 64, pairs[i].from, line);
        MQLONG after = translate(1208, pairs[i].line, 64, pairs[i].to, expected);
        for (int n = 0; n < LARGEST / 64; n++) memcpy(source + n * before, line, before);
        printf("%4d to %4d:", pairs[i].from, pairs[i].to);
        for (int j = 0; j < COUNT(sizes); j++) {
            int lines = sizes[j] / 64, rounds = 1 + 4 * MIB / sizes[j];
            double began = processor_seconds();
            for (int n = 0; n < rounds; n++) translate(pairs[i].from, source, lines * before, pairs[i].to, target);
            printf(" %11.2f µs", (processor_seconds() - began) / rounds * 1e6);
            EQUAL(length, lines * after);
            for (int n = 0; n < lines; n++) CHECK(memcmp(target + n * after, expected, after) == 0);
        }
        putchar('\n');
    }
}
