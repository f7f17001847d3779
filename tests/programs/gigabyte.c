/* A file of 1 GiB travels as persistent segments in one unit of work, in bounded memory. */
#include "items.h"

enum { FILE_MIB = 1024, PEAK_LIMIT_MIB = 256 };

/* Each MiB of the file is the same noise, stamped with its number at both ends. */
static const char *mebibyte(int number) {
    static char *noise;
    if (!noise) noise = patterned(1, MIB);
    memcpy(noise, &number, sizeof number);
    memcpy(noise + MIB - sizeof number, &number, sizeof number);
    return noise;
}

static void commit_in_bounded_memory(void) {
    char line[99];
    OK(commit());
    sprintf(line, "awk '/VmHWM/ { print $2 }' /proc/%d/status", queue_manager_pid());
    long peak_kib = number_from(line);
    if (peak_kib <= 0 || peak_kib > PEAK_LIMIT_MIB << 10) FAIL("the queue manager grew to %ld KiB", peak_kib);
}

CASE(cut_by_the_program_and_got_as_one_message) {
    start();
    for (int i = 0; i < FILE_MIB; i++) {
        sent = flagged(i < FILE_MIB - 1 ? SEGMENT : LAST_SEGMENT);
        OK(put_bytes(&sent, MQPMO_LOGICAL_ORDER | MQPMO_SYNCPOINT, mebibyte(i), MIB));
    }
    commit_in_bounded_memory();
    crash_and_reconnect();
    char *file = malloc(FILE_MIB * MIB);
    OK(take_bytes(flagged(0), MQMO_NONE, COMPLETE | MQGMO_SYNCPOINT, file, FILE_MIB * MIB));
    EQUAL(length, FILE_MIB * MIB);
    for (int i = 0; i < FILE_MIB; i++) CHECK(memcmp(file + i * MIB, mebibyte(i), MIB) == 0);
    commit_in_bounded_memory();
    EQUAL(depth(), 0);
}

CASE(cut_by_the_queue_manager_and_got_in_logical_order) {
    char *file = malloc(FILE_MIB * MIB), *segment = malloc(4 * MIB);
    CHECK(file && segment);
    for (int i = 0; i < FILE_MIB; i++) memcpy(file + i * MIB, mebibyte(i), MIB);
    start();
    sent = flagged(MQMF_SEGMENTATION_ALLOWED);
    OK(put_bytes(&sent, MQPMO_SYNCPOINT, file, FILE_MIB * MIB));
    commit_in_bounded_memory();
    MQLONG offset = 0;
    do {
        OK(take_bytes(flagged(0), MQMO_NONE, IN_ORDER | ALL_SEGMENTS | MQGMO_SYNCPOINT, segment, 4 * MIB));
        CHECK(got.Offset == offset && memcmp(segment, file + offset, length) == 0);
        offset += length;
    } while (gmo.SegmentStatus != MQSS_LAST_SEGMENT);
    EQUAL(offset, FILE_MIB * MIB);
    commit_in_bounded_memory();
    EQUAL(depth(), 0);
}
