/* Aliases, remote definitions and transmission queues: where a put goes, and with what. */
#include "queues.h"

static MQOD od;

static void open_at(const char *name, const char *queue_manager, MQLONG options) {
    od = od_for(name);
    od.Version = MQOD_VERSION_3;
    SET(od.ObjectQMgrName, queue_manager);
    MQOPEN(hconn, &od, options, &queue, &cc, &rc);
}

static void travels(const char *transmission_queue, const char *name, const char *queue_manager) {
    OK(put(0, "away"));
    OK(take_from(transmission_queue, 0));
    HOLDS(taken.xqh.RemoteQName, name);
    HOLDS(taken.xqh.RemoteQMgrName, queue_manager);
    TOOK(sizeof(MQXQH), "away");
}

CASE(an_alias_puts_and_gets_on_its_target) {
    MQSC("DEF QA(A) TARGET(Q)");
    start();
    MQHOBJ target = queue;
    OK(open_at("A", "", EVERY_ACCESS));
    HOLDS(od.ResolvedQName, "Q");
    HOLDS(od.ResolvedQMgrName, "QM1");
    CHECK(strncmp(od.ObjectName, "A", 1) == 0);
    MQMD md = default_md;
    MQPMO pmo = default_pmo;
    OK(MQPUT(hconn, queue, &md, &pmo, 3, "one", &cc, &rc));
    HOLDS(pmo.ResolvedQName, "Q");
    OK(put_to("A", default_md, 0, "two"));
    ON(target, GETS(0, "one"));
    GETS(MQGMO_BROWSE_FIRST, "two");
    GETS(0, "two");
    close_handle(target);
    FAILS(MQRC_OBJECT_IN_USE, open_queue("Q", MQOO_INPUT_EXCLUSIVE));
}

CASE(an_alias_must_lead_to_a_local_queue_or_a_remote_definition) {
    MQSC("DEF QA(A) TARGET(Q)\nDEF QA(TWICE) TARGET(A)\nDEF QA(LOST) TARGET(NONE)\n"
         "DEF QA(MODEL) TARGET(SYSTEM.DEFAULT.MODEL.QUEUE)\nDEF QA(SELF) TARGET(SELF)\n"
         "DEF QL(QM2) USAGE(XMITQ)\nDEF QR(R) RNAME(THERE) RQMNAME(QM2)\nDEF QA(FAR) TARGET(R)");
    start();
    FAILS(MQRC_ALIAS_BASE_Q_TYPE_ERROR, open_queue("TWICE", MQOO_OUTPUT));
    FAILS(MQRC_ALIAS_BASE_Q_TYPE_ERROR, open_queue("SELF", MQOO_OUTPUT));
    FAILS(MQRC_ALIAS_BASE_Q_TYPE_ERROR, open_queue("MODEL", MQOO_INPUT_SHARED));
    FAILS(MQRC_UNKNOWN_ALIAS_BASE_Q, open_queue("LOST", MQOO_OUTPUT));
    FAILS(MQRC_UNKNOWN_ALIAS_BASE_Q, put_to("LOST", default_md, 0, "x"));
    FAILS(MQRC_OPTION_NOT_VALID_FOR_TYPE, open_queue("FAR", MQOO_INPUT_SHARED));
    OK(open_queue("FAR", MQOO_OUTPUT));
    travels("QM2", "THERE", "QM2");
}

CASE(any_object_on_the_path_can_inhibit_the_call_but_not_the_open) {
    MQSC("DEF QA(A) TARGET(Q) PUT(DISABLED) GET(DISABLED)\nDEF QL(QM2) USAGE(XMITQ)\n"
         "DEF QR(R) RNAME(THERE) RQMNAME(QM2)\nDEF QA(FAR) TARGET(R)");
    start();
    OK(put(0, "direct"));
    OK(open_queue("A", EVERY_ACCESS));
    FAILS(MQRC_PUT_INHIBITED, put(0, "x"));
    FAILS(MQRC_GET_INHIBITED, get(0));
    FAILS(MQRC_GET_INHIBITED, get(MQGMO_BROWSE_FIRST));
    MQSC("ALT QA(A) PUT(ENABLED) GET(ENABLED)\nALT QL(Q) PUT(DISABLED) GET(DISABLED)");
    FAILS(MQRC_PUT_INHIBITED, put(0, "x"));
    FAILS(MQRC_GET_INHIBITED, get(0));

    const char *path[] = {"FAR", "R", "QM2"};
    for (int i = 0; i < COUNT(path); i++) {
        MQHOBJ hop = opened(path[i], MQOO_SET);
        ON(hop, OK(set_attribute(MQIA_INHIBIT_PUT, MQQA_PUT_INHIBITED)));
        OK(open_queue("FAR", MQOO_OUTPUT));
        FAILS(MQRC_PUT_INHIBITED, put(0, "x"));
        ON(hop, OK(set_attribute(MQIA_INHIBIT_PUT, MQQA_PUT_ALLOWED)));
        OK(put(0, "x"));
    }
}

static void inhibit_the_alias_soon(void) {
    sleep_ms(100);
    MQSC("ALT QA(A) GET(DISABLED)");
}

CASE(inhibiting_an_alias_ends_a_wait_through_it) {
    MQSC("DEF QA(A) TARGET(Q)");
    start();
    OK(open_queue("A", MQOO_INPUT_SHARED));
    pthread_t inhibitor = in_thread(inhibit_the_alias_soon);
    long began = now_ms();
    FAILS(MQRC_GET_INHIBITED, get(MQGMO_WAIT));
    CHECK(now_ms() - began < PATIENCE_MS);
    join(inhibitor);
}

CASE(defaults_come_from_the_first_object_at_the_time_of_the_put) {
    MQSC("ALT QL(Q) DEFPRTY(1)\nDEF QA(A) TARGET(Q) DEFPRTY(7) DEFPSIST(NO)\n"
         "DEF QL(QM2) USAGE(XMITQ) DEFPSIST(NO)\nDEF QR(R) RNAME(THERE) RQMNAME(QM2) DEFPRTY(4)");
    start();
    OK(open_queue("A", EVERY_ACCESS));
    OK(put(0, "x"));
    OK(get(0));
    CHECK(got.Priority == 7 && got.Persistence == MQPER_NOT_PERSISTENT);
    MQSC("DEF QA(B) TARGET(Q)\nALT QL(Q) DEFPSIST(NO) MSGDLVSQ(FIFO)\nALT QA(A) DEFPRTY(8)");
    OK(put_to("B", default_md, 0, "first"));
    OK(put(0, "second"));
    GETS(0, "first");
    CHECK(got.Priority == 0 && got.Persistence == MQPER_PERSISTENT);
    GETS(0, "second");
    EQUAL(got.Priority, 8);

    OK(put_to("R", default_md, 0, "x"));
    OK(take_from("QM2", 0));
    CHECK(got.Priority == 4 && got.Persistence == MQPER_PERSISTENT);
    CHECK(taken.xqh.MsgDesc.Priority == 4 && taken.xqh.MsgDesc.Persistence == MQPER_PERSISTENT);
    OK(open_at("THERE", "QM2", MQOO_OUTPUT));
    travels("QM2", "THERE", "QM2");
    EQUAL(got.Persistence, MQPER_NOT_PERSISTENT);
}

CASE(a_remote_put_gains_a_transmission_header) {
    MQSC("DEF QL(X) USAGE(XMITQ)\nDEF QR(R) RNAME(THERE) RQMNAME(QM2) XMITQ(X)");
    start();
    FAILS(MQRC_OPTION_NOT_VALID_FOR_TYPE, open_queue("R", MQOO_INPUT_SHARED));
    FAILS(MQRC_OPTION_NOT_VALID_FOR_TYPE, open_queue("R", MQOO_BROWSE));
    OK(open_at("R", "", MQOO_OUTPUT | MQOO_RESOLVE_LOCAL_Q));
    HOLDS(od.ResolvedQName, "X");
    OK(open_at("R", "", MQOO_OUTPUT));
    HOLDS(od.ResolvedQName, "THERE");
    HOLDS(od.ResolvedQMgrName, "QM2");
    MQMD md = string_md();
    SET(md.ReplyToQ, "Q");
    OK(put_bytes(&md, 0, "away", 4));

    crash_and_reconnect();
    OK(take_from("X", 0));
    HOLDS(got.Format, MQFMT_XMIT_Q_HEADER);
    SAME_ID(got.CorrelId, md.MsgId);
    HOLDS(taken.xqh.StrucId, MQXQH_STRUC_ID);
    HOLDS(taken.xqh.RemoteQName, "THERE");
    HOLDS(taken.xqh.RemoteQMgrName, "QM2");
    EQUAL(taken.xqh.MsgDesc.Version, MQMD_VERSION_1);
    SAME_ID(taken.xqh.MsgDesc.MsgId, md.MsgId);
    HOLDS(taken.xqh.MsgDesc.Format, MQFMT_STRING);
    HOLDS(taken.xqh.MsgDesc.ReplyToQMgr, "QM1");
    HOLDS(taken.xqh.MsgDesc.PutApplName, "routing");
    TOOK(sizeof(MQXQH), "away");
}

CASE(the_transmission_header_counts_towards_maxmsgl) {
    MQSC("DEF QL(QM2) USAGE(XMITQ) MAXMSGL(432)");
    start();
    OK(open_at("THERE", "QM2", MQOO_OUTPUT));
    OK(put(0, "four"));
    FAILS(MQRC_MSG_TOO_BIG_FOR_Q, put(0, "five!"));
}

CASE(a_foreign_queue_manager_resolves_by_name_then_alias_then_default) {
    MQSC("DEF QL(QM2) USAGE(XMITQ)\nDEF QL(X) USAGE(XMITQ)\nDEF QR(NICK) RQMNAME(QM2)\n"
         "DEF QR(VIA) RQMNAME(QM3) XMITQ(X)\nDEF QR(HOME) RQMNAME(QM1)");
    start();
    FAILS(MQRC_UNKNOWN_REMOTE_Q_MGR, open_at("THERE", "QM9", MQOO_OUTPUT));
    FAILS(MQRC_OPTION_NOT_VALID_FOR_TYPE, open_at("THERE", "QM2", MQOO_INPUT_SHARED));
    MQSC("ALT QMGR DEFXMITQ(X)");
    const char *routes[][3] = {{"QM2", "QM2", "QM2"}, {"NICK", "QM2", "QM2"}, {"VIA", "X", "QM3"}, {"QM9", "X", "QM9"}};
    for (int i = 0; i < COUNT(routes); i++) {
        OK(open_at("THERE", routes[i][0], MQOO_OUTPUT));
        travels(routes[i][1], "THERE", routes[i][2]);
    }
    OK(open_at("Q", "HOME", MQOO_OUTPUT));
    OK(put(0, "here"));
    OK(take_from("Q", 0));
    TOOK(0, "here");
}

CASE(a_remote_definition_may_name_a_queue_manager_alias) {
    MQSC("DEF QL(X) USAGE(XMITQ)\nDEF QR(VIA) RQMNAME(QM3) XMITQ(X)\nDEF QR(R) RNAME(THERE) RQMNAME(VIA)\n"
         "DEF QA(A) TARGET(R)\nDEF QR(HOME) RQMNAME(QM1)\nDEF QR(LOOP) RNAME(LOOP) RQMNAME(HOME)");
    start();
    OK(open_at("A", "HOME", MQOO_OUTPUT));
    travels("X", "THERE", "QM3");
    FAILS(MQRC_UNKNOWN_REMOTE_Q_MGR, open_queue("LOOP", MQOO_OUTPUT));
}

CASE(each_unfit_transmission_queue_has_its_own_reason) {
    MQSC("DEF QA(A) TARGET(Q)\nDEF QR(MISSING) RNAME(T) RQMNAME(QM2) XMITQ(NONE)\n"
         "DEF QR(ALIASED) RNAME(T) RQMNAME(QM2) XMITQ(A)\nDEF QR(NORMAL) RNAME(T) RQMNAME(QM2) XMITQ(Q)\n"
         "DEF QR(UNROUTED) RNAME(T) RQMNAME(QM2)");
    start();
    FAILS(MQRC_UNKNOWN_XMIT_Q, open_queue("MISSING", MQOO_OUTPUT));
    FAILS(MQRC_XMIT_Q_TYPE_ERROR, open_queue("ALIASED", MQOO_OUTPUT));
    FAILS(MQRC_XMIT_Q_USAGE_ERROR, open_queue("NORMAL", MQOO_OUTPUT));
    FAILS(MQRC_UNKNOWN_REMOTE_Q_MGR, open_queue("UNROUTED", MQOO_OUTPUT));
}

CASE(a_reply_to_queue_that_is_a_remote_definition_is_replaced) {
    MQSC("DEF QR(BACK) RNAME(ANSWERS) RQMNAME(QM2)");
    start();
    const char *rows[][4] = {
        {"BACK", "", "ANSWERS", "QM2"}, {"BACK", "QM7", "BACK", "QM7"}, {"NONE", "", "NONE", "QM1"}};
    for (int i = 0; i < COUNT(rows); i++) {
        MQMD md = MD_WITH(MsgType, MQMT_REQUEST);
        SET(md.ReplyToQ, rows[i][0]);
        SET(md.ReplyToQMgr, rows[i][1]);
        OK(put_as(md, 0, "x"));
        OK(get(0));
        HOLDS(got.ReplyToQ, rows[i][2]);
        HOLDS(got.ReplyToQMgr, rows[i][3]);
    }
}

CASE(unknown_report_options_pass_by_mask_and_destination) {
    MQSC("DEF QL(QM2) USAGE(XMITQ)\nDEF QR(R) RNAME(THERE) RQMNAME(QM2)");
    start();
    enum { REJECTED = 0x00100000, ACCEPTED = 0x00000010, IF_REMOTE = 0x00008000 };
    CHECK(REJECTED & MQRO_REJECT_UNSUP_MASK && ACCEPTED & MQRO_ACCEPT_UNSUP_MASK);
    CHECK(IF_REMOTE & MQRO_ACCEPT_UNSUP_IF_XMIT_MASK);
    FAILS(MQRC_REPORT_OPTIONS_ERROR, put_to("R", MD_WITH(Report, REJECTED), 0, "x"));
    WARNS(MQRC_UNKNOWN_REPORT_OPTION, put_to("Q", MD_WITH(Report, ACCEPTED), 0, "x"));
    FAILS(MQRC_REPORT_OPTIONS_ERROR, put_to("Q", MD_WITH(Report, IF_REMOTE), 0, "x"));
    WARNS(MQRC_UNKNOWN_REPORT_OPTION, put_to("R", MD_WITH(Report, IF_REMOTE), 0, "x"));
    CHECK(depth_of("Q") == 1 && depth_of("QM2") == 1);
}

CASE(only_a_version_two_descriptor_has_its_headers_checked) {
    start();
    const struct {
        const char *format;
        MQLONG reason;
    } headers[] = {{MQFMT_DEAD_LETTER_HEADER, MQRC_DLH_ERROR}, {MQFMT_XMIT_Q_HEADER, MQRC_XQH_ERROR}};
    char rubbish[500];
    memset(rubbish, '?', sizeof rubbish);
    for (int i = 0; i < COUNT(headers); i++) {
        MQMD md = MD_WITH_ID(Format, headers[i].format);
        OK(put_bytes(&md, 0, rubbish, sizeof rubbish));
        md.Version = MQMD_VERSION_2;
        FAILS(headers[i].reason, put_bytes(&md, 0, rubbish, sizeof rubbish));
    }
    EQUAL(depth(), COUNT(headers));
}

CASE(context_is_passed_from_a_get_through_an_alias_to_a_remote_queue) {
    MQSC("DEF QA(A) TARGET(Q)\nDEF QL(QM2) USAGE(XMITQ)\nDEF QR(R) RNAME(THERE) RQMNAME(QM2)");
    start();
    MQMD md = MD_WITH_ID(UserIdentifier, "teller");
    SET(md.PutApplName, "branch");
    OK(put_to("Q", md, MQPMO_SET_ALL_CONTEXT, "x"));
    MQOD remote = od_for("R");
    MQPMO pmo = default_pmo;
    pmo.Options = MQPMO_PASS_ALL_CONTEXT;
    pmo.Context = queue;
    md = default_md;
    FAILS(MQRC_CONTEXT_HANDLE_ERROR, MQPUT1(hconn, &remote, &md, &pmo, 0, "", &cc, &rc));
    pmo.Context = opened("A", MQOO_INPUT_SHARED | MQOO_BROWSE | MQOO_SAVE_ALL_CONTEXT);
    OK(take(pmo.Context, MQGMO_BROWSE_FIRST));
    FAILS(MQRC_CONTEXT_NOT_AVAILABLE, MQPUT1(hconn, &remote, &md, &pmo, 0, "", &cc, &rc));
    OK(take(pmo.Context, 0));
    for (int all = 0; all < 2; all++) {
        pmo.Options = all ? MQPMO_PASS_ALL_CONTEXT : MQPMO_PASS_IDENTITY_CONTEXT;
        OK(MQPUT1(hconn, &remote, &md, &pmo, 0, "", &cc, &rc));
        OK(take_from("QM2", 0));
        CHECK(strncmp(taken.xqh.MsgDesc.UserIdentifier, "teller", 6) == 0);
        CHECK(strncmp(taken.xqh.MsgDesc.PutApplName, all ? "branch" : "routin", 6) == 0);
    }
}
