/* MQGMO_CONVERT of header chains, trigger messages and PCF. */
#include "conversion.h"

#include <stddef.h>

/* The buffer, seen as a message of the same shape as `model`. */
#define AS(model) (*(__typeof__(model) *)buffer)

/* Puts a native message, and gets it as a mainframe would. */
static void to_mainframe(const char *format, const void *message, MQLONG bytes) {
    put_written(format, 1208, LITTLE, message, bytes);
    OK(convert(500, MQENC_S390));
    DESCRIBES(got, 500, MQENC_S390);
}

/* Puts that back, and expects it to be what it was. */
static void back_again(const void *message, MQLONG bytes) {
    put_back();
    OK(convert(1208, LITTLE));
    EQUAL(length, bytes);
    CHECK(memcmp(buffer, message, bytes) == 0);
}

static MQRFH2 rfh2_over(const char *format, MQLONG ccsid, MQLONG variable_bytes) {
    MQRFH2 rfh2 = {MQRFH2_DEFAULT};
    memcpy(rfh2.Format, format, sizeof rfh2.Format);
    rfh2.StrucLength += variable_bytes, rfh2.CodedCharSetId = ccsid;
    return rfh2;
}

CASE(a_chain_goes_to_a_mainframe_and_back_with_its_identifiers_and_folders_untouched) {
    start();
    struct {
        MQDLH dlh;
        MQXQH xqh;
        MQMDE mde;
        MQRFH2 rfh2;
        MQLONG folder_length;
        char folder[4], body[8];
    } sent = {dead_letter_over(MQFMT_XMIT_Q_HEADER, 1208, LITTLE), {MQXQH_DEFAULT}, {MQMDE_DEFAULT},
              rfh2_over(MQFMT_STRING, 1208, 8), 4, "<a/>", "HELLO   "};
    SET(sent.xqh.MsgDesc.Format, MQFMT_MD_EXTENSION), SET(sent.mde.Format, MQFMT_RF_HEADER_2);
    SET(sent.xqh.MsgDesc.MsgId, "HELLO"), SET(sent.xqh.MsgDesc.ReplyToQ, "HELLO"), SET(sent.mde.GroupId, "HELLO");
    sent.xqh.MsgDesc.CodedCharSetId = sent.mde.CodedCharSetId = 1208;

    to_mainframe(MQFMT_DEAD_LETTER_HEADER, &sent, sizeof sent);
    EQUAL(SWAPPED(AS(sent).dlh.Reason), MQRC_Q_FULL);
    HAS(AS(sent).dlh.DestQName, HELLO_IN_EBCDIC);
    HAS(AS(sent).xqh.MsgDesc.ReplyToQ, HELLO_IN_EBCDIC);
    HAS(AS(sent).xqh.MsgDesc.MsgId, "HELLO");
    HAS(AS(sent).mde.GroupId, "HELLO");
    DESCRIBES(AS(sent).xqh.MsgDesc, SWAPPED(500), SWAPPED(MQENC_S390));
    DESCRIBES(AS(sent).rfh2, SWAPPED(500), SWAPPED(MQENC_S390));
    EQUAL(SWAPPED(AS(sent).folder_length), 4);
    HAS(AS(sent).folder, "<a/>");
    HAS(AS(sent).body, HELLO_IN_EBCDIC);
    back_again(&sent, sizeof sent);
}

CASE(folders_in_utf_16_take_the_byte_order_of_their_header) {
    start();
    struct {
        MQRFH2 rfh2;
        MQLONG folder_length;
        char folder[8], body[4];
    } sent = {rfh2_over(MQFMT_STRING, 1208, 12), 8, "<\0a\0/\0>\0", "BODY"};
    sent.rfh2.NameValueCCSID = 1200;
    to_mainframe(MQFMT_RF_HEADER_2, &sent, sizeof sent);
    HAS(AS(sent).folder, "\0<\0a\0/\0>");
    back_again(&sent, sizeof sent);
}

CASE(the_bridge_and_work_headers_are_converted_with_what_follows) {
    start();
    struct {
        MQWIH wih;
        MQCIH cih;
        MQIIH iih;
        short ll, zz;
        char segment[8];
    } sent = {{MQWIH_DEFAULT}, {MQCIH_DEFAULT}, {MQIIH_DEFAULT}, 12, 0x0102, "HELLO   "};
    SET(sent.wih.Format, MQFMT_CICS), SET(sent.cih.Format, MQFMT_IMS), SET(sent.iih.Format, MQFMT_IMS_VAR_STRING);
    SET(sent.cih.Authenticator, "HELLO"), SET(sent.cih.Facility, "HELLO");
    sent.wih.CodedCharSetId = 1208, sent.wih.Encoding = sent.cih.Encoding = sent.iih.Encoding = LITTLE;
    to_mainframe(MQFMT_WORK_INFO_HEADER, &sent, sizeof sent);
    HAS(AS(sent).cih.Authenticator, HELLO_IN_EBCDIC);
    HAS(AS(sent).cih.Facility, "HELLO");
    HAS(&AS(sent).ll, "\0\x0C\x02\x01" HELLO_IN_EBCDIC);
    back_again(&sent, sizeof sent);
}

CASE(a_bridge_header_stays_unconverted_with_text_that_does) {
    start();
    struct {
        MQCIH cih;
        char body[4];
    } sent = {{MQCIH_DEFAULT}, "5€"};
    SET(sent.cih.Format, MQFMT_STRING);
    put_written(MQFMT_CICS, 1208, LITTLE, &sent, sizeof sent);
    WARNS(MQRC_NOT_CONVERTED, convert(500, BIG));
    DESCRIBES(got, 1208, LITTLE);
    CHECK(memcmp(buffer, &sent, sizeof sent) == 0);
}

CASE(the_records_of_a_distribution_header_are_converted) {
    start();
    struct {
        MQDH dh;
        MQOR object;
        MQBYTE24 msg_id;
        MQLONG feedback;
        char body[4];
    } sent = {{MQDH_DEFAULT}, {"HELLO", ""}, "HELLO", MQFB_QUIT, "BODY"};
    SET(sent.dh.Format, MQFMT_STRING);
    sent.dh.StrucLength = sizeof sent - 4, sent.dh.CodedCharSetId = 1208, sent.dh.Encoding = LITTLE;
    sent.dh.PutMsgRecFields = MQPMRF_MSG_ID | MQPMRF_FEEDBACK, sent.dh.RecsPresent = 1;
    sent.dh.ObjectRecOffset = sizeof(MQDH), sent.dh.PutMsgRecOffset = sizeof(MQDH) + sizeof(MQOR);
    to_mainframe(MQFMT_DIST_HEADER, &sent, sizeof sent);
    HAS(AS(sent).object.ObjectName, HELLO_IN_EBCDIC);
    HAS(AS(sent).msg_id, "HELLO");
    EQUAL(SWAPPED(AS(sent).feedback), MQFB_QUIT);
    back_again(&sent, sizeof sent);
}

CASE(headers_grow_with_their_strings_and_push_the_rest_along) {
    start();
    struct {
        MQRFH rfh;
        char pair[4];
        MQRMH rmh;
        char name[4], body[4];
    } sent = {{MQRFH_DEFAULT}, "A \xE7\xE3", {MQRMH_DEFAULT}, "a\xE7\xE3o", "\xFF\xFE\xFD\xFC"};
    SET(sent.rfh.Format, MQFMT_REF_MSG_HEADER);
    sent.rfh.StrucLength += 4, sent.rfh.CodedCharSetId = sent.rmh.CodedCharSetId = MQCCSI_INHERIT;
    sent.rmh.StrucLength = sizeof(MQRMH) + 4, sent.rmh.SrcNameOffset = sizeof(MQRMH), sent.rmh.SrcNameLength = 4;
    put_written(MQFMT_RF_HEADER, 819, LITTLE, &sent, sizeof sent);

    WARNS(MQRC_FORMAT_ERROR, convert(1208, LITTLE));
    EQUAL(length, sizeof sent + 8);
    MQRMH *rmh = (MQRMH *)(buffer + AS(sent).rfh.StrucLength);
    HAS(AS(sent).pair, "A çã  RMH ");
    EQUAL(rmh->SrcNameLength, 6);
    HAS((char *)rmh + rmh->SrcNameOffset, "ação");
    HAS((char *)rmh + rmh->StrucLength, "\xFF\xFE\xFD\xFC");
    DESCRIBES(*rmh, 819, LITTLE);
}

CASE(a_part_converted_chain_describes_every_part_truly) {
    start();
    struct {
        MQDLH dlh;
        char body[4];
    } sent = {dead_letter_over(MQFMT_NONE, MQCCSI_INHERIT, LITTLE), "5€"};
    const struct {
        const char *format;
        MQLONG reason;
    } bodies[] = {{MQFMT_NONE, 2110}, {MQFMT_STRING, 2119}, {MQFMT_RF_HEADER_2, 2110}};
    for (int i = 0; i < COUNT(bodies); i++) {
        memcpy(sent.dlh.Format, bodies[i].format, MQ_FORMAT_LENGTH);
        put_written(MQFMT_DEAD_LETTER_HEADER, 1208, LITTLE, &sent, sizeof sent);
        WARNS(bodies[i].reason, convert(500, BIG));
        DESCRIBES(got, 500, BIG);
        DESCRIBES(AS(sent).dlh, SWAPPED(1208), SWAPPED(LITTLE));
        HAS(AS(sent).body, "5€");
    }
}

CASE(a_fixed_field_gives_up_only_blanks_and_what_follows_a_nul) {
    start();
    MQDLH dlh = dead_letter_over(MQFMT_NONE, 819, LITTLE);
    const char *fitting[] = {"\xE7\xE3      ", "\xE7\xE3\0junk!"};
    for (int i = 0; i < COUNT(fitting); i++) {
        memcpy(dlh.PutDate, fitting[i], sizeof dlh.PutDate);
        put_written(MQFMT_DEAD_LETTER_HEADER, 819, LITTLE, &dlh, sizeof dlh);
        OK(convert(1208, LITTLE));
        HOLDS(AS(dlh).PutDate, "çã");
    }
    memcpy(dlh.PutDate, "\xE7\xE3" "34567 ", sizeof dlh.PutDate);
    put_written(MQFMT_DEAD_LETTER_HEADER, 819, LITTLE, &dlh, sizeof dlh);
    WARNS(MQRC_CONVERTED_STRING_TOO_BIG, convert(1208, LITTLE));
    DESCRIBES(got, 819, LITTLE);
    CHECK(memcmp(buffer, &dlh, sizeof dlh) == 0);
    put_back();
    WARNS(MQRC_TARGET_CCSID_ERROR, convert(1200, LITTLE));
}

CASE(a_header_that_the_buffer_cuts_short_is_converted_as_far_as_it_goes) {
    start();
    MQDLH dlh = dead_letter_over(MQFMT_NONE, 1208, LITTLE);
    put_written(MQFMT_DEAD_LETTER_HEADER, 1208, LITTLE, &dlh, sizeof dlh);
    WARNS(MQRC_TRUNCATED_MSG_ACCEPTED, convert_within(22, MQGMO_ACCEPT_TRUNCATED_MSG, 500, BIG));
    EQUAL(length, sizeof dlh);
    DESCRIBES(got, 500, BIG);
    EQUAL(SWAPPED(AS(dlh).Reason), MQRC_Q_FULL);
    HAS(AS(dlh).DestQName, HELLO_IN_EBCDIC "\0\0\0\0\0*");
}

CASE(a_trigger_message_is_converted) {
    start();
    MQTM tm = {MQTM_DEFAULT};
    SET(tm.UserData, "HELLO"), tm.ApplType = MQAT_CICS;
    to_mainframe(MQFMT_TRIGGER, &tm, sizeof tm);
    HAS(AS(tm).UserData, HELLO_IN_EBCDIC);
    EQUAL(SWAPPED(AS(tm).ApplType), MQAT_CICS);
    back_again(&tm, sizeof tm);
}

struct __attribute__((packed)) parameters {
    MQLONG group[4], integer64[4];
    MQINT64 value;
    MQLONG list[6], filter[5], bytes[4];
    char identifier[8];
    MQLONG string[5];
    char name[8];
};

static const struct parameters parameters = {
    {MQCFT_GROUP, 16, 1, 1}, {MQCFT_INTEGER64, 24, 2, 0}, 0x0102030405060708,
    {MQCFT_INTEGER_LIST, 24, 3, 2, 10, 20}, {MQCFT_INTEGER_FILTER, 20, 4, MQCFOP_LESS, 30},
    {MQCFT_BYTE_STRING, 24, 5, 5}, "HELLO", {MQCFT_STRING, 28, 6, 1208, 5}, "HELLO"};

static void check_mainframe_parameters(const struct parameters *converted) {
    CHECK(converted->value == 0x0807060504030201);
    CHECK(SWAPPED(converted->list[5]) == 20 && SWAPPED(converted->filter[4]) == 30);
    EQUAL(SWAPPED(converted->string[3]), 500);
    HAS(converted->identifier, "HELLO");
    HAS(converted->name, HELLO_IN_EBCDIC);
}

CASE(pcf_is_converted_on_its_own_and_embedded) {
    start();
    struct {
        MQEPH eph;
        struct parameters parameters;
    } sent = {{MQEPH_DEFAULT}, parameters};
    sent.eph.StrucLength = sizeof sent, sent.eph.CodedCharSetId = 1208, sent.eph.Encoding = LITTLE;
    sent.eph.PCFHeader.ParameterCount = 5;
    to_mainframe(MQFMT_EMBEDDED_PCF, &sent, sizeof sent);
    check_mainframe_parameters(&AS(sent).parameters);
    back_again(&sent, sizeof sent);

    const char *formats[] = {MQFMT_ADMIN, MQFMT_EVENT, MQFMT_PCF};
    const MQLONG bytes = sizeof(MQCFH) + sizeof parameters;
    const char *pcf = (char *)&sent + offsetof(MQEPH, PCFHeader);
    for (int i = 0; i < COUNT(formats); i++) {
        to_mainframe(formats[i], pcf, bytes);
        EQUAL(SWAPPED(((MQCFH *)buffer)->ParameterCount), 5);
        check_mainframe_parameters((struct parameters *)(buffer + sizeof(MQCFH)));
        back_again(pcf, bytes);
    }
    put_written(MQFMT_PCF, 1208, LITTLE, pcf, bytes);
    WARNS(MQRC_TRUNCATED_MSG_ACCEPTED, convert_within(bytes - 3, MQGMO_ACCEPT_TRUNCATED_MSG, 500, BIG));
    HAS(buffer + bytes - 8, "\xC8\xC5\xD3\xD3\0*");
    put_written(MQFMT_PCF, 1208, LITTLE, pcf, bytes - 4);
    WARNS(MQRC_FORMAT_ERROR, convert(500, BIG));
    DESCRIBES(got, 1208, LITTLE);
}

CASE(a_pcf_list_grows_to_its_longest_string) {
    start();
    struct {
        MQCFH cfh;
        MQLONG list[6];
        char strings[4];
    } sent = {{MQCFH_DEFAULT}, {MQCFT_STRING_LIST, 28, 1, 819, 2, 2}, "ab\xE7\xE3"};
    sent.cfh.ParameterCount = 1;
    put_written(MQFMT_PCF, MQCCSI_EMBEDDED, LITTLE, &sent, sizeof sent);
    OK(convert(1208, LITTLE));
    EQUAL(length, sizeof sent + 4);
    CHECK(memcmp(AS(sent).list, (MQLONG[]){MQCFT_STRING_LIST, 32, 1, 1208, 2, 4}, sizeof sent.list) == 0);
    HAS(buffer + sizeof sent - 4, "ab  çã");
}
