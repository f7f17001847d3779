/* When Q causes a trigger message on INITQ. Unless a case opens it so, nobody has Q open for input. */
#include "queues.h"

static MQHOBJ monitor;

#define DEFINE_TRIGGER(attributes)                                                             \
    MQSC("DEF QL(INITQ) DEFPRTY(3)\nDEF PRO(P) APPLICID('serve') ENVRDATA('env') USERDATA('user')\n" \
         "ALT QL(Q) TRIGGER INITQ(INITQ) PROCESS(P) " attributes)

static void connect_without_monitor(void) {
    OK(connect_to(""));
    OK(open_queue("Q", MQOO_OUTPUT | MQOO_BROWSE | MQOO_INQUIRE | MQOO_SET));
}

static void start_monitor(void) { monitor = opened("INITQ", MQOO_INPUT_SHARED); }

#define START(attributes)                                                                      \
    do {                                                                                       \
        DEFINE_TRIGGER(attributes);                                                            \
        connect_without_monitor();                                                             \
        start_monitor();                                                                       \
    } while (0)

static int take_triggers(void) {
    int count = 0;
    while (take(monitor, 0), cc == MQCC_OK) count++;
    EQUAL(rc, MQRC_NO_MSG_AVAILABLE);
    return count;
}

#define TRIGGERS(count, call)                                                                  \
    do {                                                                                       \
        call;                                                                                  \
        EQUAL(take_triggers(), count);                                                         \
    } while (0)

static void put_at(MQLONG priority) { OK(put_as(MD_WITH(Priority, priority), 0, "x")); }

static void drain(void) {
    MQHOBJ server = opened("Q", MQOO_INPUT_SHARED);
    do take(server, 0);
    while (cc == MQCC_OK);
    close_handle(server);
}

CASE(the_trigger_message_names_the_queue_and_its_process) {
    START("TRIGDATA('some; data')");
    put_at(9);
    OK(take(monitor, 0));
    EQUAL(length, 684);
    HOLDS(got.Format, MQFMT_TRIGGER);
    CHECK(got.Persistence == MQPER_NOT_PERSISTENT && got.Priority == 3 && got.MsgType == MQMT_DATAGRAM);
    HOLDS(taken.tm.StrucId, MQTM_STRUC_ID);
    CHECK(taken.tm.Version == MQTM_VERSION_1 && taken.tm.ApplType == MQAT_UNIX);
    HOLDS(taken.tm.QName, "Q");
    HOLDS(taken.tm.ProcessName, "P");
    HOLDS(taken.tm.TriggerData, "some; data");
    HOLDS(taken.tm.ApplId, "serve");
    HOLDS(taken.tm.EnvData, "env");
    HOLDS(taken.tm.UserData, "user");
}

CASE(first_fires_when_the_count_leaves_zero_and_nobody_serves) {
    START("TRIGTYPE(FIRST) TRIGMPRI(5)");
    TRIGGERS(0, put_at(4));
    TRIGGERS(1, put_at(5));
    TRIGGERS(0, put_at(9));
    TRIGGERS(0, drain());
    TRIGGERS(1, put_at(9));
    drain();
    opened("Q", MQOO_INPUT_SHARED);
    TRIGGERS(0, put_at(9));
}

CASE(every_fires_for_each_arrival_served_or_not) {
    START("TRIGTYPE(EVERY) TRIGMPRI(5)");
    TRIGGERS(0, put_at(4));
    TRIGGERS(2, (put_at(5), put_at(5)));
    MQHOBJ server = opened("Q", MQOO_INPUT_SHARED);
    TRIGGERS(1, put_at(5));
    OK(set_attribute(MQIA_TRIGGER_CONTROL, MQTC_OFF));
    TRIGGERS(1, OK(set_attribute(MQIA_TRIGGER_CONTROL, MQTC_ON)));
    TRIGGERS(0, close_handle(server));
}

CASE(depth_fires_once_and_stays_off_until_it_is_set_again) {
    START("TRIGTYPE(DEPTH) TRIGDPTH(3) TRIGMPRI(5)");
    TRIGGERS(0, (put_at(5), put_at(4), put_at(6)));
    TRIGGERS(1, put_at(5));
    EQUAL(inquire(MQIA_TRIGGER_CONTROL), MQTC_OFF);
    TRIGGERS(0, put_at(5));
    TRIGGERS(1, OK(set_attribute(MQIA_TRIGGER_CONTROL, MQTC_ON)));
    drain();
    TRIGGERS(0, OK(set_attribute(MQIA_TRIGGER_CONTROL, MQTC_ON)));
    MQHOBJ server = opened("Q", MQOO_INPUT_SHARED);
    TRIGGERS(0, (put_at(5), put_at(5), put_at(5)));
    TRIGGERS(1, close_handle(server));
    restart_and_reconnect();
    EQUAL(inquire(MQIA_TRIGGER_CONTROL), MQTC_OFF);
}

CASE(each_condition_alone_prevents_a_trigger) {
    START("TRIGTYPE(EVERY)");
    const char *changes[][2] = {
        {"QL(Q) NOTRIGGER", "QL(Q) TRIGGER"},
        {"QL(Q) TRIGTYPE(NONE)", "QL(Q) TRIGTYPE(EVERY)"},
        {"QL(Q) GET(DISABLED)", "QL(Q) GET(ENABLED)"},
        {"QL(Q) PROCESS(NONE)", "QL(Q) PROCESS(P)"},
        {"QL(Q) PROCESS(' ')", "QL(Q) PROCESS(P)"},
        {"QL(Q) INITQ(NONE)", "QL(Q) INITQ(INITQ)"},
        {"QL(Q) INITQ(ALIAS)", "QL(Q) INITQ(INITQ)"},
        {"QL(INITQ) PUT(DISABLED)", "QL(INITQ) PUT(ENABLED)"},
        {"QL(INITQ) GET(DISABLED)", "QL(INITQ) GET(ENABLED)"},
    };
    MQSC("DEF QA(ALIAS) TARGET(INITQ)");
    for (int i = 0; i < COUNT(changes); i++) {
        for (int restored = 0; restored < 2; restored++) {
            char line[99];
            snprintf(line, sizeof line, "echo \"ALTER %s\" | runmqsc >/dev/null", changes[i][restored]);
            SHELL(line);
            if (restored) take_triggers();
            put_at(0);
            if (depth_of("INITQ") != restored) FAIL("wrong after %s", changes[i][restored]);
        }
        take_triggers();
    }
    close_handle(monitor);
    opened("INITQ", MQOO_BROWSE);
    put_at(0);
    CHECK(depth_of("INITQ") == 0 && depth_of(DLQ) == 0);
}

CASE(a_transmission_queue_needs_no_process) {
    START("");
    MQSC("DEF QL(QM2) USAGE(XMITQ) TRIGGER INITQ(INITQ) TRIGDATA(TO.QM2)\nDEF QR(R) RNAME(T) RQMNAME(QM2)");
    OK(put_to("R", default_md, 0, "x"));
    OK(take(monitor, 0));
    HOLDS(taken.tm.QName, "QM2");
    HOLDS(taken.tm.TriggerData, "TO.QM2");
    HOLDS(taken.tm.ApplId, "");
}

CASE(the_last_server_to_close_a_queue_with_work_left_fires_it) {
    START("");
    MQHOBJ first = opened("Q", MQOO_INPUT_SHARED), last = opened("Q", MQOO_INPUT_SHARED);
    put_at(0);
    TRIGGERS(0, close_handle(first));
    TRIGGERS(1, close_handle(last));
    TRIGGERS(0, close_handle(opened("Q", MQOO_BROWSE | MQOO_OUTPUT)));
}

static void get_and_die(void) {
    start();
    OK(get(MQGMO_SYNCPOINT));
    raise(SIGKILL);
}

CASE(work_that_a_departed_server_gives_back_fires_again) {
    START("TRIGMPRI(5)");
    TRIGGERS(1, (put_at(0), put_at(5)));
    EQUAL(status_of(in_child(get_and_die)), SIGKILL);
    TRIGGERS(0, OK(take(monitor, MQGMO_WAIT)));
    TRIGGERS(0, OK(take_from("Q", MQGMO_SYNCPOINT)));
    TRIGGERS(1, OK(back_out()));
}

CASE(changing_the_trigger_or_enabling_gets_fires_for_waiting_work) {
    START("TRIGMPRI(5)");
    put_at(4);
    TRIGGERS(1, OK(set_attribute(MQIA_TRIGGER_MSG_PRIORITY, 4)));
    TRIGGERS(0, OK(set_attribute(MQIA_TRIGGER_CONTROL, MQTC_OFF)));
    TRIGGERS(1, OK(set_attribute(MQIA_TRIGGER_CONTROL, MQTC_ON)));
    TRIGGERS(0, OK(set_attribute(MQIA_INHIBIT_GET, MQQA_GET_INHIBITED)));
    TRIGGERS(1, OK(set_attribute(MQIA_INHIBIT_GET, MQQA_GET_ALLOWED)));
    TRIGGERS(0, MQSC("ALT QL(Q) DESCR(UNRELATED)"));
    TRIGGERS(1, MQSC("ALT QL(Q) TRIGTYPE(EVERY)"));
}

CASE(a_monitor_that_starts_gets_one_trigger_for_each_queue_with_work) {
    DEFINE_TRIGGER("\nDEF QL(EACH) LIKE(Q) TRIGTYPE(EVERY)\nDEF QL(IDLE) LIKE(Q)\n"
                   "DEF QL(SHALLOW) LIKE(Q) TRIGTYPE(DEPTH) TRIGDPTH(3)");
    connect_without_monitor();
    const char *names[] = {"Q", "EACH", "SHALLOW"};
    for (int i = 0; i < 2 * COUNT(names); i++) OK(put_to(names[i / 2], default_md, 0, "x"));
    TRIGGERS(2, start_monitor());
    kill_queue_manager();
    connect_without_monitor();
    TRIGGERS(2, start_monitor());
}

CASE(first_fires_again_on_a_put_once_the_interval_has_passed) {
    START("");
    TRIGGERS(1, (put_at(0), put_at(0)));
    MQSC("ALT QMGR TRIGINT(100)");
    TRIGGERS(0, sleep_ms(150));
    TRIGGERS(1, put_at(0));
}

CASE(a_trigger_waits_for_its_unit_and_only_every_needs_a_commit) {
    START("");
    for (MQLONG type = MQTT_FIRST; type <= MQTT_DEPTH; type++) {
        for (int commits = 0; commits < 2; commits++) {
            OK(set_attribute(MQIA_TRIGGER_TYPE, type));
            OK(set_attribute(MQIA_TRIGGER_CONTROL, MQTC_ON));
            TRIGGERS(0, OK(put(MQPMO_SYNCPOINT, "x")));
            TRIGGERS(commits || type != MQTT_EVERY, OK(commits ? commit() : back_out()));
            drain();
        }
    }
}

CASE(uncommitted_messages_count) {
    START("");
    OK(put(MQPMO_SYNCPOINT, "first"));
    TRIGGERS(0, put_at(0));
    TRIGGERS(1, OK(back_out()));
    drain();
    MQSC("ALT QL(Q) TRIGTYPE(DEPTH) TRIGDPTH(2)");
    OK(put(MQPMO_SYNCPOINT, "first"));
    TRIGGERS(1, put_at(0));
}

CASE(maxumsgs_counts_trigger_messages) {
    START("TRIGTYPE(EVERY)\nALT QMGR MAXUMSGS(4)");
    for (int i = 0; i < 2; i++) OK(put(MQPMO_SYNCPOINT, "x"));
    FAILS(MQRC_SYNCPOINT_LIMIT_REACHED, put(MQPMO_SYNCPOINT, "x"));
    TRIGGERS(2, OK(commit()));
}

CASE(a_trigger_message_that_does_not_fit_is_a_dead_letter_or_is_logged) {
    START("TRIGTYPE(EVERY)\nALT QL(INITQ) MAXDEPTH(0)");
    put_at(0);
    TAKES_DEAD_LETTER(MQRC_Q_FULL, "INITQ");
    HOLDS(taken.dlh.Format, MQFMT_TRIGGER);
    EQUAL(length, sizeof(MQDLH) + sizeof(MQTM));
    /* A triggered dead-letter queue must not feed itself. */
    MQSC("ALT QL(" DLQ ") TRIGGER TRIGTYPE(EVERY) INITQ(INITQ) PROCESS(P)");
    put_at(0);
    CHECK(depth_of(DLQ) <= 2);
    MQSC("ALT QMGR DEADQ(' ')");
    put_at(0);
    EVENTUALLY(system("grep -rqI 'trigger message for queue INITQ was dropped' \"$CARTEIRO_DATA\"") == 0);
}

CASE(reports_and_poison_messages_trigger_like_any_other) {
    START("TRIGTYPE(EVERY)\nDEF QL(WORK) BOTHRESH(1) BOQNAME(Q)");
    MQMD md = MD_WITH(Report, MQRO_COA);
    SET(md.ReplyToQ, "Q");
    TRIGGERS(1, OK(put_to("WORK", md, 0, "x")));
    for (int count = 0; count <= 2; count++) {
        OK(take_from("WORK", MQGMO_SYNCPOINT));
        OK(back_out());
    }
    TRIGGERS(0, OK(take(monitor, MQGMO_WAIT)));
}
