/* The C program that exchanges messages with headers.cbl. */
#include "conversion.h"

struct chain {
    MQDLH dlh;
    MQRFH2 rfh2;
    MQLONG folder_length;
    char folder[4], body[8];
};

CASE(put_chain) {
    struct chain sent = {dead_letter_over(MQFMT_RF_HEADER_2, MQCCSI_INHERIT, LITTLE), {MQRFH2_DEFAULT}, 4, "<a/>",
                         HELLO_IN_EBCDIC "\x40\x40\x40"};
    SET(sent.rfh2.Format, MQFMT_STRING), sent.rfh2.StrucLength += 8, sent.rfh2.CodedCharSetId = 500;
    start();
    put_written(MQFMT_DEAD_LETTER_HEADER, 819, LITTLE, &sent, sizeof sent);
}

CASE(put_trigger) {
    MQTM tm = {MQTM_DEFAULT};
    tm.ApplType = MQAT_UNIX;
    start();
    put_written(MQFMT_TRIGGER, 1208, LITTLE, &tm, sizeof tm);
}

CASE(put_pcf) {
    MQCFH cfh = {MQCFH_DEFAULT};
    start();
    put_written(MQFMT_PCF, 1208, LITTLE, &cfh, sizeof cfh);
}

static MQLONG in(MQLONG encoding, MQLONG value) {
    CHECK(encoding == BIG || encoding == LITTLE);
    return encoding == BIG ? SWAPPED(value) : value;
}

/* Believes each descriptor, with and without conversion. */
CASE(get_chain) {
    const struct chain *chain = (struct chain *)buffer;
    start();
    OK(get_bytes(default_md, MQGMO_BROWSE_FIRST, buffer, sizeof buffer));
    EQUAL(in(got.Encoding, chain->dlh.Reason), MQRC_Q_FULL);
    EQUAL(in(in(got.Encoding, chain->dlh.Encoding), chain->folder_length), 4);
    OK(convert(850, LITTLE));
    CHECK(chain->dlh.Reason == MQRC_Q_FULL && chain->rfh2.StrucLength == 44 && chain->folder_length == 4);
    HAS(chain->body, "HELLO   ");
}

CASE(get_number_after_rfh2) {
    const MQRFH2 *rfh2 = (MQRFH2 *)buffer;
    start();
    OK(get_bytes(default_md, MQGMO_NONE, buffer, sizeof buffer));
    EQUAL(in(in(got.Encoding, rfh2->Encoding), *(MQLONG *)(rfh2 + 1)), 1234);
}

/* A version 1 MQMD gets the group's fields in an MQMDE. */
CASE(get_number_after_mde) {
    const MQMDE *mde = (MQMDE *)buffer;
    start();
    OK(get_bytes(default_md, MQGMO_NONE, buffer, sizeof buffer));
    EQUAL(got.Encoding, LITTLE);
    EQUAL(mde->MsgSeqNumber, 7);
    EQUAL(in(mde->Encoding, *(MQLONG *)(mde + 1)), 1234);
}

CASE(get_pcf) {
    start();
    OK(convert(1208, LITTLE));
    EQUAL(((MQCFH *)buffer)->StrucLength, MQCFH_STRUC_LENGTH);
}
