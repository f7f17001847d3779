/* Reports of arrival, delivery and expiry. They go to REPLIES. */
#include "queues.h"

static void start_with_replies(void) {
    MQSC("DEF QL(REPLIES)");
    start();
}

static MQMD asking(MQLONG report) {
    MQMD md = string_md();
    md.Report = report;
    SET(md.ReplyToQ, "REPLIES");
    return md;
}

static MQMD expiring(MQLONG report, MQLONG tenths) {
    MQMD md = asking(report);
    md.Expiry = tenths;
    return md;
}

#define REPORTS(feedback, options)                                                             \
    do {                                                                                       \
        OK(take_from("REPLIES", options));                                                     \
        EQUAL(got.MsgType, MQMT_REPORT);                                                       \
        EQUAL(got.Feedback, feedback);                                                         \
    } while (0)
#define NO_REPORT() FAILS(MQRC_NO_MSG_AVAILABLE, take_from("REPLIES", 0))

CASE(a_report_describes_its_original) {
    start_with_replies();
    FAILS(MQRC_MISSING_REPLY_TO_Q, put_as(MD_WITH(Report, MQRO_COA), 0, "x"));
    for (MQLONG persistence = MQPER_NOT_PERSISTENT; persistence <= MQPER_PERSISTENT; persistence++) {
        MQMD md = expiring(MQRO_COA | MQRO_COD | MQRO_DISCARD_MSG, 6000);
        md.Priority = 6;
        md.Persistence = persistence;
        SET(md.CorrelId, "mine");
        OK(put_bytes(&md, 0, "data", 4));
        for (MQLONG feedback = MQFB_COA; feedback <= MQFB_COD; feedback++) {
            if (feedback == MQFB_COD) GETS(0, "data");
            REPORTS(feedback, 0);
            CHECK(got.Report == MQRO_NONE && got.Expiry == MQEI_UNLIMITED && length == 0);
            CHECK(got.Priority == 6 && got.Persistence == persistence);
            SAME_ID(got.CorrelId, md.MsgId);
            CHECK(memcmp(got.MsgId, md.MsgId, sizeof md.MsgId) != 0);
            HOLDS(got.ReplyToQ, "");
            EQUAL(got.PutApplType, MQAT_QMGR);
            NO_REPORT();
        }
    }
}

CASE(only_a_report_on_a_segment_needs_a_version_two_descriptor) {
    start_with_replies();
    MQMD md = asking(MQRO_COA_WITH_DATA);
    OK(put_as(md, 0, "whole"));
    md.MsgFlags = MQMF_LAST_SEGMENT;
    md.Report = MQRO_COA;
    OK(put_as(md, MQPMO_LOGICAL_ORDER, "segment"));
    OK(open_queue("REPLIES", MQOO_INPUT_SHARED));
    GETS(0, "whole");
    REPORTS(MQFB_COA, 0);
    EQUAL(got.OriginalLength, strlen("segment"));
}

CASE(options_pass_on_identifiers_discard_and_expiry) {
    start_with_replies();
    MQLONG passing = MQRO_PASS_MSG_ID | MQRO_PASS_CORREL_ID | MQRO_PASS_DISCARD_AND_EXPIRY;
    MQMD md = expiring(MQRO_COA | MQRO_COD | MQRO_DISCARD_MSG | passing, 6000);
    SET(md.CorrelId, "mine");
    OK(put_bytes(&md, 0, "", 0));
    sleep_ms(200);
    OK(get(0));
    for (MQLONG feedback = MQFB_COA; feedback <= MQFB_COD; feedback++) {
        REPORTS(feedback, 0);
        SAME_ID(got.MsgId, md.MsgId);
        SAME_ID(got.CorrelId, md.CorrelId);
        CHECK(got.Report == MQRO_DISCARD_MSG && got.Expiry > 0 && got.Expiry < 6000);
    }
}

CASE(a_report_has_no_data_or_headers_and_a_hundred_bytes_or_all) {
    start_with_replies();
    struct {
        MQDLH header;
        char data[300];
    } message = {{MQDLH_DEFAULT}};
    message.header.Encoding = MQENC_NATIVE;
    message.header.CodedCharSetId = 1208;
    memcpy(message.data, patterned(1, 300), 300);
    const MQLONG rows[][2] = {
        {MQRO_COA | MQRO_COD, 0},
        {MQRO_COA_WITH_DATA | MQRO_COD_WITH_DATA, sizeof(MQDLH) + 100},
        {MQRO_COA_WITH_FULL_DATA | MQRO_COD_WITH_FULL_DATA, sizeof message},
    };
    for (int i = 0; i < COUNT(rows); i++) {
        MQMD md = asking(rows[i][0]);
        SET(md.Format, MQFMT_DEAD_LETTER_HEADER);
        OK(put_bytes(&md, 0, &message, sizeof message));
        WARNS(MQRC_TRUNCATED_MSG_ACCEPTED, get(MQGMO_ACCEPT_TRUNCATED_MSG));
        for (MQLONG feedback = MQFB_COA; feedback <= MQFB_COD; feedback++) {
            REPORTS(feedback, 0);
            EQUAL(length, rows[i][1]);
            CHECK(memcmp(&taken, &message, length) == 0);
        }
    }
    OK(put_as(asking(MQRO_COA_WITH_DATA), 0, "short"));
    REPORTS(MQFB_COA, 0);
    TOOK(0, "short");
}

CASE(arrival_and_delivery_are_reported_in_the_callers_unit_of_work) {
    start_with_replies();
    OK(put_as(asking(MQRO_COA | MQRO_COD), MQPMO_SYNCPOINT, "x"));
    NO_REPORT();
    OK(back_out());
    EQUAL(depth_of("REPLIES"), 0);
    OK(put_as(asking(MQRO_COA | MQRO_COD), MQPMO_SYNCPOINT, "x"));
    OK(commit());
    REPORTS(MQFB_COA, 0);

    OK(get(MQGMO_BROWSE_FIRST));
    WARNS(MQRC_TRUNCATED_MSG_FAILED, get_bytes(default_md, 0, text, 0));
    OK(get(MQGMO_SYNCPOINT));
    NO_REPORT();
    OK(back_out());
    OK(get(MQGMO_SYNCPOINT));
    crash_and_reconnect();
    EQUAL(depth_of("REPLIES"), 0);
    OK(get(MQGMO_SYNCPOINT));
    OK(commit());
    crash_and_reconnect();
    REPORTS(MQFB_COD, 0);
    EQUAL(got.BackoutCount, 0);
    NO_REPORT();
}

CASE(maxumsgs_counts_arrival_and_delivery_reports_but_not_expiry) {
    MQSC("ALT QMGR MAXUMSGS(4)");
    start_with_replies();
    for (int i = 0; i < 2; i++) OK(put_as(asking(MQRO_COA | MQRO_COD), MQPMO_SYNCPOINT, "x"));
    FAILS(MQRC_SYNCPOINT_LIMIT_REACHED, put(MQPMO_SYNCPOINT, "x"));
    OK(commit());
    for (int i = 0; i < 2; i++) OK(get(MQGMO_SYNCPOINT));
    FAILS(MQRC_SYNCPOINT_LIMIT_REACHED, put(MQPMO_SYNCPOINT, "x"));
    OK(commit());

    MQSC("CLEAR QL(REPLIES)");
    for (int i = 0; i < 5; i++) OK(put_as(expiring(MQRO_EXPIRATION, 1), 0, "stale"));
    for (int i = 0; i < 4; i++) OK(put(0, "fresh"));
    sleep_ms(150);
    for (int i = 0; i < 4; i++) GETS(MQGMO_SYNCPOINT, "fresh");
    OK(back_out());
    for (int i = 0; i < 5; i++) REPORTS(MQFB_EXPIRATION, MQGMO_WAIT);
}

CASE(the_queue_manager_makes_no_other_report) {
    MQSC("ALT QL(Q) MAXDEPTH(1)\nDEF QL(QM2) USAGE(XMITQ)\nDEF QR(R) RNAME(THERE) RQMNAME(QM2)");
    start_with_replies();
    MQMD md = asking(MQRO_EXCEPTION | MQRO_PAN | MQRO_NAN | MQRO_EXPIRATION);
    OK(put_as(md, 0, "x"));
    FAILS(MQRC_Q_FULL, put_as(md, 0, "x"));
    OK(get(0));
    OK(put_to("R", asking(MQRO_COA | MQRO_COD), 0, "on its way"));
    OK(take_from("QM2", 0));
    EQUAL(taken.xqh.MsgDesc.Report, MQRO_COA | MQRO_COD);
    CHECK(depth_of("REPLIES") == 0 && depth_of(DLQ) == 0);
}

CASE(expiry_is_reported_with_nobody_reading) {
    MQSC("DEF QL(QM2) USAGE(XMITQ)\nDEF QR(R) RNAME(THERE) RQMNAME(QM2)");
    start_with_replies();
    const char *destinations[] = {"Q", "R"};
    for (int i = 0; i < COUNT(destinations); i++) {
        MQMD md = expiring(MQRO_EXPIRATION_WITH_DATA | MQRO_COD, 1);
        SET(md.MsgId, "original");
        OK(put_to(destinations[i], md, 0, "late"));
    }
    OK(put_as(MD_WITH(Expiry, 1), 0, "silent"));
    for (int i = 0; i < COUNT(destinations); i++) {
        REPORTS(MQFB_EXPIRATION, MQGMO_WAIT);
        CHECK(strcmp((char *)got.CorrelId, "original") == 0 && got.Expiry == MQEI_UNLIMITED);
        HOLDS(got.Format, MQFMT_STRING);
        TOOK(0, "late");
    }
    EVENTUALLY(depth() == 0 && depth_of("QM2") == 0);
    NO_REPORT();
}

CASE(the_expiry_of_an_uncommitted_message_is_reported_on_commit) {
    start_with_replies();
    OK(put_as(expiring(MQRO_EXPIRATION, 1), MQPMO_SYNCPOINT, "x"));
    sleep_ms(150);
    FAILS(MQRC_NO_MSG_AVAILABLE, get(MQGMO_SYNCPOINT));
    NO_REPORT();
    OK(commit());
    REPORTS(MQFB_EXPIRATION, MQGMO_WAIT);
    EQUAL(depth(), 0);
}

/* More than the cache that these cases are given. */
enum { BULK = 24, BULK_BYTES = 200000 };

static void put_bulk(MQLONG tenths, MQLONG persistence) {
    for (int i = 0; i < BULK; i++) {
        MQMD md = expiring(MQRO_EXPIRATION_WITH_FULL_DATA, tenths);
        md.Persistence = persistence;
        md.MsgId[0] = i + 1;
        OK(put_bytes(&md, MQPMO_SYNCPOINT, patterned(i + 1, BULK_BYTES), BULK_BYTES));
    }
    OK(commit());
}

static void bulk_is_reported_once(void) {
    static char data[BULK_BYTES];
    char seen[BULK + 1] = {0};
    OK(open_queue("REPLIES", MQOO_INPUT_SHARED));
    for (int i = 0; i < BULK; i++) {
        OK(get_bytes(default_md, MQGMO_WAIT | MQGMO_SYNCPOINT, data, sizeof data));
        int number = got.CorrelId[0];
        CHECK(got.Feedback == MQFB_EXPIRATION && number <= BULK && !seen[number]++);
        CHECK(length == BULK_BYTES && memcmp(data, patterned(number, BULK_BYTES), BULK_BYTES) == 0);
    }
    OK(commit());
    CHECK(depth_of("Q") == 0 && depth_of("REPLIES") == 0);
}

CASE(expiry_is_reported_for_bodies_that_have_left_memory) {
    start_with_replies();
    SHELL("printf 'TuningParameters:\\n  MessageCacheMiB=1\\n' >>\"$(find \"$CARTEIRO_DATA\" -name qm.ini)\"");
    restart_and_reconnect();
    put_bulk(1, MQPER_PERSISTENT);
    bulk_is_reported_once();
    OK(open_queue("Q", MQOO_OUTPUT));
    put_bulk(1, MQPER_NOT_PERSISTENT);
    bulk_is_reported_once();
}

CASE(what_expires_across_a_crash_is_reported_once) {
    start_with_replies();
    put_bulk(3, MQPER_PERSISTENT);
    kill_queue_manager();
    sleep_ms(300);
    start();
    crash_and_reconnect();
    bulk_is_reported_once();
}

CASE(a_report_follows_the_route_to_its_reply_queue) {
    MQSC("DEF QL(QM2) USAGE(XMITQ)\nDEF QR(REPLIES) RNAME(THERE) RQMNAME(QM2)");
    start();
    OK(put_as(asking(MQRO_COA), 0, "x"));
    OK(take_from("QM2", 0));
    HOLDS(taken.xqh.RemoteQName, "THERE");
    EQUAL(taken.xqh.MsgDesc.Feedback, MQFB_COA);

    MQOD model = od_for("SYSTEM.DEFAULT.MODEL.QUEUE");
    MQHOBJ temporary;
    OK(MQOPEN(hconn, &model, MQOO_INPUT_EXCLUSIVE, &temporary, &cc, &rc));
    MQMD md = asking(MQRO_COA);
    memcpy(md.ReplyToQ, model.ObjectName, sizeof md.ReplyToQ);
    OK(put_as(md, 0, "persistent"));
    OK(take(temporary, 0));
    CHECK(got.Feedback == MQFB_COA && got.Persistence == MQPER_NOT_PERSISTENT);
}

CASE(an_undeliverable_report_is_a_dead_letter) {
    start();
    OK(put_as(asking(MQRO_COA_WITH_DATA | MQRO_COD), 0, "data"));
    TAKES_DEAD_LETTER(MQRC_UNKNOWN_OBJECT_NAME, "REPLIES");
    HOLDS(taken.dlh.DestQMgrName, "QM1");
    HOLDS(taken.dlh.Format, MQFMT_STRING);
    CHECK(got.MsgType == MQMT_REPORT && got.Feedback == MQFB_COA);
    TOOK(sizeof(MQDLH), "data");
    MQSC("DEF QL(REPLIES) MAXDEPTH(0)");
    OK(get(0));
    TAKES_DEAD_LETTER(MQRC_Q_FULL, "REPLIES");
    MQSC("ALT QL(REPLIES) PUT(DISABLED)");
    OK(put_as(expiring(MQRO_EXPIRATION, 1), 0, "x"));
    TAKES_DEAD_LETTER(MQRC_PUT_INHIBITED, "REPLIES");

    MQSC("ALT QMGR DEADQ(' ')");
    OK(put_as(asking(MQRO_COA), 0, "arrives all the same"));
    GETS(0, "arrives all the same");
    EVENTUALLY(system("grep -rqI 'report for queue REPLIES was dropped' \"$CARTEIRO_DATA\"") == 0);
}

CASE(an_undeliverable_report_is_discarded_if_its_original_passed_that_on) {
    start();
    OK(put_as(asking(MQRO_COA | MQRO_DISCARD_MSG | MQRO_PASS_DISCARD_AND_EXPIRY), 0, "x"));
    EQUAL(depth_of(DLQ), 0);
    OK(put_as(asking(MQRO_COA | MQRO_DISCARD_MSG), 0, "x"));
    EQUAL(depth_of(DLQ), 1);
}

CASE(expiry_is_reported_for_a_body_larger_than_the_cache_keeps) {
    enum { BYTES = 17 * MIB };
    MQSC("ALT QMGR MAXMSGL(104857600)\nALT QL(Q) MAXMSGL(104857600)");
    start_with_replies();
    MQMD md = expiring(MQRO_EXPIRATION, 10);
    OK(put_bytes(&md, 0, patterned(1, BYTES), BYTES));
    restart_and_reconnect();
    REPORTS(MQFB_EXPIRATION, MQGMO_WAIT);
    EQUAL(depth(), 0);
}

CASE(a_transmission_header_that_no_put_would_pass_is_reported_as_data) {
    struct { MQXQH xqh; MQMDE mde; } forged = {{MQXQH_DEFAULT}, {MQMDE_DEFAULT}};
    forged.xqh.MsgDesc.Report = MQRO_EXPIRATION_WITH_FULL_DATA;
    SET(forged.xqh.MsgDesc.ReplyToQ, "REPLIES");
    SET(forged.xqh.MsgDesc.Format, MQFMT_MD_EXTENSION);
    forged.xqh.MsgDesc.CodedCharSetId = 1208;
    forged.mde.GroupId[0] = 1, forged.mde.MsgFlags = MQMF_SEGMENT, forged.mde.Offset = -10;
    start_with_replies();
    MQMD md = expiring(MQRO_EXPIRATION, 1);
    md.Version = MQMD_VERSION_1;
    SET(md.Format, MQFMT_XMIT_Q_HEADER);
    OK(put_bytes(&md, 0, &forged, sizeof forged));
    REPORTS(MQFB_EXPIRATION, MQGMO_WAIT);
    CHECK(got.Offset == 0 && got.MsgFlags == MQMF_NONE);
}
