/* Segmentation by the queue manager, and reassembly. */
#include "items.h"

#define FORTY "0123456789abcdefghijklmnopqrstuvwxyzABCD"

static void start_cutting_at(int max_length) {
    char line[99];
    sprintf(line, "echo 'ALTER QLOCAL(Q) MAXMSGL(%d)' | runmqsc >/dev/null", max_length);
    SHELL(line);
    start();
}

static void put_cut(MQLONG options) { put_item(flagged(MQMF_SEGMENTATION_ALLOWED), options, FORTY); }

static void put_three_segments(void) {
    OK(put_item(item("S", 1, 0, SEGMENT), 0, "abc"));
    OK(put_item(item("S", 1, 6, LAST_SEGMENT), 0, "ghi"));
    OK(put_item(item("S", 1, 3, SEGMENT), 0, "def"));
}

CASE(a_complete_message_has_its_first_segments_descriptor) {
    start();
    MQMD first = item("S", 1, 0, SEGMENT);
    SET(first.CorrelId, "FIRST");
    OK(put_item(item("S", 1, 6, LAST_SEGMENT), 0, ""));
    OK(put_item(first, 0, "abc"));
    first = sent;
    FINDS_NOTHING(COMPLETE);
    FINDS_NOTHING(ALL_SEGMENTS);
    OK(put(0, "alone"));
    TAKES(COMPLETE, "alone");
    OK(put_item(item("S", 1, 3, SEGMENT), 0, "def"));
    TAKES(COMPLETE, "abcdef");
    CHECK(SAME(got.MsgId, first.MsgId) && SAME(got.CorrelId, first.CorrelId) && SAME(got.GroupId, first.GroupId));
    IS_AT(got, 1, 0);
    EQUAL(got.MsgFlags, SEGMENT | LAST_SEGMENT);
    EQUAL(gmo.SegmentStatus, MQSS_LAST_SEGMENT);
    EQUAL(length, 6);
    EQUAL(depth(), 0);
    put_three_segments();
    const char *parts[] = {"abc", "def", "ghi"};
    for (int i = 0; i < COUNT(parts); i++) TAKES(IN_ORDER | ALL_SEGMENTS, parts[i]);
}

CASE(only_the_leading_segments_that_agree_are_joined) {
    start();
    for (int by_ccsid = 0; by_ccsid < 2; by_ccsid++) {
        MQMD odd = item("S", 1, 4, LAST_SEGMENT);
        if (by_ccsid) odd.CodedCharSetId = 500;
        else odd.Encoding = 273;
        OK(put_item(item("S", 1, 0, SEGMENT), 0, "ab"));
        OK(put_item(item("S", 1, 2, SEGMENT), 0, "cd"));
        OK(put_item(odd, 0, "ef"));
        WARNS(by_ccsid ? MQRC_INCONSISTENT_CCSIDS : MQRC_INCONSISTENT_ENCODINGS, take(COMPLETE | IN_ORDER));
        GOT("abcd");
        EQUAL(gmo.SegmentStatus, MQSS_SEGMENT);
        TAKES(IN_ORDER, "ef");
    }
}

CASE(a_short_buffer_takes_all_the_segments_or_none) {
    start();
    put_three_segments();
    for (int room = 0; room < 9; room++) {
        WARNS(MQRC_TRUNCATED_MSG_FAILED, take_short(room, COMPLETE));
        CHECK(strlen(text) == room && memcmp(text, "abcdefghi", room) == 0);
        EQUAL(length, 9);
        EQUAL(depth(), 3);
    }
    WARNS(MQRC_TRUNCATED_MSG_ACCEPTED, take_short(4, COMPLETE | MQGMO_ACCEPT_TRUNCATED_MSG));
    GOT("abcd");
    EQUAL(length, 9);
    EQUAL(depth(), 0);
}

CASE(browsing_joins_segments_and_a_lock_holds_them_all) {
    start();
    MQHOBJ other = another_handle(0);
    put_three_segments();
    OK(put(0, "alone"));
    TAKES(FIRST | COMPLETE, "abcdefghi");
    TAKES(NEXT | COMPLETE, "alone");
    TAKES(MQGMO_MSG_UNDER_CURSOR | COMPLETE, "alone");
    TAKES(FIRST, "abc");
    TAKES(NEXT, "ghi");
    FAILS(MQRC_INVALID_MSG_UNDER_CURSOR, take(MQGMO_MSG_UNDER_CURSOR | COMPLETE));
    FAILS(MQRC_INVALID_MSG_UNDER_CURSOR, take(MQGMO_BROWSE_MSG_UNDER_CURSOR | COMPLETE));
    TAKES(FIRST | COMPLETE | MQGMO_LOCK, "abcdefghi");
    ON(other, FINDS_NOTHING(FIRST));
    OK(take(MQGMO_UNLOCK));
    ON(other, TAKES(FIRST | COMPLETE, "abcdefghi"));
    TAKES(MQGMO_BROWSE_MSG_UNDER_CURSOR | COMPLETE | MQGMO_LOCK, "abcdefghi");
    WARNS(MQRC_TRUNCATED_MSG_FAILED, take_short(4, MQGMO_MSG_UNDER_CURSOR | COMPLETE));
    ON(other, FINDS_NOTHING(FIRST));
    TAKES(MQGMO_MSG_UNDER_CURSOR | COMPLETE, "abcdefghi");
    EQUAL(depth(), 0);
    WARNS(MQRC_NO_MSG_LOCKED, take(MQGMO_UNLOCK));
}

CASE(reassembly_is_undone_or_kept_as_a_whole) {
    start();
    put_three_segments();
    TAKES(COMPLETE | MQGMO_SYNCPOINT, "abcdefghi");
    EQUAL(depth(), 0);
    OK(back_out());
    TAKES(COMPLETE | MQGMO_SYNCPOINT, "abcdefghi");
    EQUAL(got.BackoutCount, 1);
    crash_and_reconnect();
    TAKES(COMPLETE, "abcdefghi");
    crash_and_reconnect();
    EQUAL(depth(), 0);
}

CASE(the_queue_manager_cuts_at_multiples_of_sixteen) {
    start_cutting_at(31);
    FAILS(MQRC_MSG_TOO_BIG_FOR_Q, put_item(flagged(0), 0, FORTY));
    OK(put_cut(0));
    MQMD whole = sent;
    crash_and_reconnect();
    for (int offset = 0; offset < 40; offset += 16) {
        OK(take(IN_ORDER));
        IS_AT(got, 1, offset);
        EQUAL(length, offset < 32 ? 16 : 8);
        CHECK(memcmp(text, &FORTY[offset], length) == 0 && SAME(got.GroupId, whole.GroupId));
        EQUAL(gmo.SegmentStatus, offset < 32 ? MQSS_SEGMENT : MQSS_LAST_SEGMENT);
        EQUAL(gmo.Segmentation, MQSEG_ALLOWED);
    }
    OK(put_item(flagged(MQMF_SEGMENTATION_ALLOWED), 0, "fits"));
    TAKES(0, "fits");
    EQUAL(gmo.SegmentStatus, MQSS_NOT_A_SEGMENT);
    MQSC("ALTER QLOCAL(Q) MAXMSGL(15)");
    FAILS(MQRC_MSG_TOO_BIG_FOR_Q, put_cut(0));
}

CASE(segments_and_members_of_groups_can_be_cut_further) {
    start_cutting_at(16);
    OK(put_next(IN_GROUP | SEGMENT | MQMF_SEGMENTATION_ALLOWED, 0, FORTY));
    OK(put_next(IN_GROUP | LAST_SEGMENT | MQMF_SEGMENTATION_ALLOWED, 0, FORTY));
    IS_AT(sent, 1, 40);
    OK(put_next(LAST_IN_GROUP | MQMF_SEGMENTATION_ALLOWED, 0, FORTY));
    IS_AT(sent, 2, 0);
    TAKES(IN_ORDER | WHOLE_GROUP | COMPLETE, FORTY FORTY);
    TAKES(IN_ORDER | WHOLE_GROUP | COMPLETE, FORTY);
    EQUAL(gmo.GroupStatus, MQGS_LAST_MSG_IN_GROUP);
    OK(close_queue(0));
}

CASE(a_cut_message_counts_once_and_may_pass_maxdepth) {
    MQSC("ALTER QMGR MAXUMSGS(2)");
    MQSC("ALTER QLOCAL(Q) MAXDEPTH(4)");
    start_cutting_at(16);
    for (int i = 0; i < 2; i++) OK(put_cut(MQPMO_SYNCPOINT));
    EQUAL(depth(), 6);
    FAILS(MQRC_SYNCPOINT_LIMIT_REACHED, take(COMPLETE | MQGMO_SYNCPOINT));
    OK(commit());
    FAILS(MQRC_Q_FULL, put_cut(0));
    for (int i = 0; i < 2; i++) TAKES(COMPLETE | MQGMO_SYNCPOINT, FORTY);
    OK(commit());
    OK(put_cut(MQPMO_SYNCPOINT));
    TAKES(COMPLETE | MQGMO_SYNCPOINT, FORTY);
    OK(back_out());
    EQUAL(depth(), 0);
}

CASE(persistent_segments_cannot_bypass_an_open_unit_of_work) {
    start_cutting_at(16);
    OK(put_cut(0));
    OK(put(MQPMO_SYNCPOINT, "opens a unit"));
    FAILS(MQRC_UOW_NOT_AVAILABLE, put_cut(0));
    FAILS(MQRC_UOW_NOT_AVAILABLE, take(COMPLETE));
    TAKES(FIRST | COMPLETE, FORTY);
    MQMD fleeting = item("N", 1, 0, MQMF_SEGMENTATION_ALLOWED);
    fleeting.Persistence = MQPER_NOT_PERSISTENT;
    OK(put_item(fleeting, 0, FORTY));
    OK(take_matching(fleeting, MQMO_MATCH_GROUP_ID, COMPLETE));
    GOT(FORTY);
    OK(back_out());
    TAKES(COMPLETE, FORTY);
    EQUAL(depth(), 0);
}

/* A buffer with a trap halfway, which stops the call that touches it until `at_trap` returns. It
 * is too long to be sent in one piece, so the queue manager is in the middle of it by then. */
enum { TRAPPED_BYTES = 104 * MIB, TRAP_OFFSET = 12 * MIB, PAGE_BYTES = 65536 };
static char *trapped;
static void (*at_trap)(void);

static void spring_trap(int signal) {
    at_trap();
    mprotect(trapped + TRAP_OFFSET, PAGE_BYTES, PROT_READ | PROT_WRITE);
}

static void set_trap(void (*action)(void)) {
    trapped = shared_memory(TRAPPED_BYTES), at_trap = action;
    CHECK(mprotect(trapped + TRAP_OFFSET, PAGE_BYTES, PROT_NONE) == 0 && signal(SIGSEGV, spring_trap) != SIG_ERR);
}

static void put_trapped(MQLONG options) {
    sent = flagged(MQMF_SEGMENTATION_ALLOWED);
    sent.Report = MQRO_COA;
    SET(sent.ReplyToQ, "REPORTS");
    put_bytes(&sent, options, trapped, TRAPPED_BYTES);
}

#define HAS_SEGMENTS() SHELL("echo 'DISPLAY QLOCAL(Q) WHERE(CURDEPTH GT 1)' | runmqsc | grep -q 'QUEUE(Q)'")
static void inhibit_puts(void) { HAS_SEGMENTS(); MQSC("ALTER QLOCAL(Q) PUT(DISABLED)"); }
static void die(void) { HAS_SEGMENTS(); raise(SIGKILL); }
static void crash(void) { HAS_SEGMENTS(); kill_queue_manager(); }

CASE(a_put_that_fails_midway_leaves_nothing_of_itself) {
    MQSC("DEFINE QLOCAL(REPORTS)");
    MQSC("ALTER QMGR MAXUMSGS(2)");
    start();
    for (int syncpoint = 0; syncpoint < 2; syncpoint++) {
        MQLONG options = syncpoint ? MQPMO_SYNCPOINT : 0;
        OK(put(options, "before"));
        set_trap(inhibit_puts);
        FAILS(MQRC_PUT_INHIBITED, put_trapped(options));
        OK(set_attribute(MQIA_INHIBIT_PUT, MQQA_PUT_ALLOWED));
        OK(put(options, "after"));
        OK(commit());
        EQUAL(depth(), 2);
        crash_and_reconnect();
        TAKES(0, "before");
        TAKES(0, "after");
        FINDS_NOTHING(0);
        ON(0, OK(open_queue("REPORTS", MQOO_INQUIRE)); EQUAL(depth(), 0));
    }
}

static MQLONG dying_options;

static void die_putting(void) {
    start();
    set_trap(die);
    put_trapped(dying_options);
}

CASE(a_death_in_the_middle_of_a_put_leaves_no_segment) {
    MQSC("DEFINE QLOCAL(REPORTS)");
    start();
    for (int syncpoint = 0; syncpoint < 2; syncpoint++) {
        dying_options = syncpoint ? MQPMO_SYNCPOINT : 0;
        EQUAL(status_of(in_child(die_putting)), SIGKILL);
        EVENTUALLY(depth() == 0);
    }
    set_trap(crash);
    FAILS(MQRC_CONNECTION_BROKEN, put_trapped(0));
    start();
    EQUAL(depth(), 0);
}

static void die_getting(void) {
    start();
    set_trap(die);
    take_bytes(flagged(0), MQMO_NONE, COMPLETE, trapped, TRAPPED_BYTES);
}

CASE(a_death_in_the_middle_of_a_get_leaves_every_segment) {
    enum { BYTES = 2 * TRAP_OFFSET };
    char *data = patterned(1, BYTES), *buffer = malloc(BYTES);
    start();
    sent = flagged(MQMF_SEGMENTATION_ALLOWED);
    OK(put_bytes(&sent, 0, data, BYTES));
    EQUAL(status_of(in_child(die_getting)), SIGKILL);
    OK(take_bytes(flagged(0), MQMO_NONE, COMPLETE | MQGMO_WAIT, buffer, BYTES));
    CHECK(length == BYTES && memcmp(buffer, data, BYTES) == 0);
}

CASE(messages_cut_under_one_reused_descriptor_are_not_spliced) {
    const char *bodies[] = {"aaaaaaaaaaaaaaaaaaaaaaaa", "bbbbbbbbbbbbbbbbbbbbbbbb"};
    start_cutting_at(16);
    MQMD md = flagged(0);
    for (int i = 0; i < COUNT(bodies); i++) {
        md.MsgFlags = MQMF_SEGMENTATION_ALLOWED;
        OK(put_bytes(&md, MQPMO_NEW_MSG_ID, bodies[i], strlen(bodies[i])));
    }
    for (int i = 0; i < COUNT(bodies); i++) TAKES(NEXT | COMPLETE, bodies[i]);
    for (int i = 0; i < COUNT(bodies); i++) TAKES(COMPLETE, bodies[i]);
}

CASE(a_message_is_complete_once_a_stale_twin_of_its_first_segment_has_gone) {
    start();
    OK(put_item(item("S", 1, 0, SEGMENT), 0, "stale"));
    put_three_segments();
    TAKES(0, "stale");
    TAKES(COMPLETE, "abcdefghi");
}
