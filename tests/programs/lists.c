/* Distribution lists. */
#include "mqi.h"

#include <stddef.h>

enum { DESTINATIONS = 4 };

static struct list {
    MQOD od;
    MQOR queues[DESTINATIONS];
    MQRR responses[DESTINATIONS];
} list;

static void name_list(const char *a, const char *b, const char *c, const char *d) {
    const char *names[] = {a, b, c, d};
    MQSC("DEFINE QLOCAL(R) MAXDEPTH(1)\nDEFINE QLOCAL(FAR) USAGE(XMITQ)\nDEFINE QREMOTE(AWAY) RNAME(X) RQMNAME(FAR)");
    list.od = default_od;
    list.od.Version = MQOD_VERSION_2;
    list.od.RecsPresent = DESTINATIONS;
    list.od.ObjectRecOffset = offsetof(struct list, queues);
    list.od.ResponseRecPtr = list.responses;
    for (int i = 0; i < DESTINATIONS; i++) SET(list.queues[i].ObjectName, names[i]);
    OK(connect_to(""));
}

static void open_list(MQLONG options) { MQOPEN(hconn, &list.od, options, &queue, &cc, &rc); }

static void responses_are(MQLONG a, MQLONG b, MQLONG c, MQLONG d) {
    MQLONG reasons[] = {a, b, c, d};
    for (int i = 0; i < DESTINATIONS; i++) {
        EQUAL(list.responses[i].Reason, reasons[i]);
        EQUAL(list.responses[i].CompCode, reasons[i] ? MQCC_FAILED : MQCC_OK);
    }
}

CASE(each_destination_has_its_own_outcome_and_identifiers) {
    struct { MQBYTE24 msg_id; MQLONG feedback; } records[DESTINATIONS] = {{{0}, 0}, {{0}, 65537}, {"GIVEN", 0}};
    MQPMO pmo = default_pmo;
    MQMD md = default_md;
    name_list("MISSING", "Q", "R", "AWAY");
    WARNS(MQRC_MULTIPLE_REASONS, open_list(MQOO_OUTPUT));
    responses_are(MQRC_UNKNOWN_OBJECT_NAME, 0, 0, 0);
    CHECK(list.od.KnownDestCount == 2 && list.od.UnknownDestCount == 1 && list.od.InvalidDestCount == 1);

    pmo.Version = MQPMO_VERSION_2;
    pmo.RecsPresent = DESTINATIONS;
    pmo.PutMsgRecFields = MQPMRF_MSG_ID | MQPMRF_FEEDBACK;
    pmo.PutMsgRecPtr = records;
    pmo.ResponseRecPtr = list.responses;
    WARNS(MQRC_MULTIPLE_REASONS, MQPUT(hconn, queue, &md, &pmo, 3, "one", &cc, &rc));
    responses_are(MQRC_OPEN_FAILED, 0, 0, 0);
    CHECK(memcmp(records[1].msg_id, records[3].msg_id, 24) != 0 && memcmp(md.MsgId, MQMI_NONE, 24) == 0);
    WARNS(MQRC_MULTIPLE_REASONS, MQPUT(hconn, queue, &md, &pmo, 3, "two", &cc, &rc));
    responses_are(MQRC_OPEN_FAILED, 0, MQRC_Q_FULL, 0);
    CHECK(pmo.KnownDestCount == 1 && pmo.UnknownDestCount == 1 && pmo.InvalidDestCount == 2);
    OK(close_queue(MQCO_NONE));

    OK(open_queue("Q", EVERY_ACCESS));
    GETS(0, "one");
    CHECK(memcmp(got.MsgId, records[1].msg_id, 24) == 0 && got.Feedback == 65537);
    OK(open_queue("R", EVERY_ACCESS));
    OK(get_as(MD_WITH_ID(MsgId, "GIVEN"), 0));
    OK(open_queue("FAR", MQOO_INQUIRE));
    EQUAL(depth(), 2);
    EQUAL(inquire(MQIA_OPEN_OUTPUT_COUNT), 0);
}

CASE(put1_to_a_list_joins_the_unit_of_work) {
    MQPMO pmo = default_pmo;
    MQMD md = default_md;
    name_list("Q", "Q", "Q", "Q");
    pmo.Options = MQPMO_SYNCPOINT;
    OK(MQPUT1(hconn, &list.od, &md, &pmo, 1, "x", &cc, &rc));
    EQUAL(list.od.KnownDestCount, 4);
    OK(open_queue("Q", EVERY_ACCESS));
    EQUAL(depth(), 4);
    OK(back_out());
    EQUAL(depth(), 0);
    SET(list.queues[2].ObjectName, "SYSTEM.DEFAULT.MODEL.QUEUE");
    WARNS(MQRC_MULTIPLE_REASONS, MQPUT1(hconn, &list.od, &md, &pmo, 1, "x", &cc, &rc));
    responses_are(0, 0, MQRC_Q_TYPE_ERROR, 0);
}

CASE(a_list_that_cannot_open_says_why) {
    name_list("NO", "NONE", "NOT", "NEVER");
    FAILS(MQRC_UNKNOWN_OBJECT_NAME, open_list(MQOO_OUTPUT));
    SET(list.queues[0].ObjectName, "SYSTEM.DEFAULT.MODEL.QUEUE");
    FAILS(MQRC_MULTIPLE_REASONS, open_list(MQOO_OUTPUT));
    EQUAL(list.responses[0].Reason, MQRC_Q_TYPE_ERROR);
    FAILS(MQRC_OPTIONS_ERROR, open_list(MQOO_OUTPUT | MQOO_INQUIRE));
    list.od.ResponseRecOffset = offsetof(struct list, responses);
    FAILS(MQRC_RESPONSE_RECORDS_ERROR, open_list(MQOO_OUTPUT));
    list.od.ObjectRecOffset = 0;
    FAILS(MQRC_OBJECT_RECORDS_ERROR, open_list(MQOO_OUTPUT));
    SET(list.od.ObjectName, "Q");
    FAILS(MQRC_OBJECT_NAME_ERROR, open_list(MQOO_OUTPUT));
    list.od.RecsPresent = -1;
    FAILS(MQRC_RECS_PRESENT_ERROR, open_list(MQOO_OUTPUT));
}
