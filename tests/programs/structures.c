/* What the library may and may not do to its caller's memory. */
#include "mqi.h"

/* A copy that ends `gap` bytes short of a page that cannot be touched. */
static void *fenced(const void *original, size_t bytes, size_t gap) {
    size_t page = sysconf(_SC_PAGESIZE);
    char *pages = (char *)mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(pages != MAP_FAILED && mprotect(pages + page, page, PROT_NONE) == 0);
    return memcpy(pages + page - gap - bytes, original, bytes);
}

static void *read_only(const void *original, size_t bytes) {
    size_t page = sysconf(_SC_PAGESIZE);
    char *copy = (char *)fenced(original, bytes, 0);
    EQUAL(mprotect(copy + bytes - page, page, PROT_READ), 0);
    return copy;
}

/* The lengths are spelt out, so that they check the header too. */
static const size_t md_bytes[] = {324, 364}, od_bytes[] = {168, 208, 344, 424}, pmo_bytes[] = {128, 160, 184},
                    gmo_bytes[] = {72, 80, 100, 112}, cno_bytes[] = {12, 24, 152, 168, 200, 224, 256, 272};

#define VERSIONED(type, value, lengths, version) \
    ({ type copy_ = value; copy_.Version = version; (type *)fenced(&copy_, lengths[version - 1], 0); })

CASE(every_version_of_the_connect_options_ends_where_it_should) {
    for (int version = 1; version <= COUNT(cno_bytes); version++) {
        MQCNO *cno = VERSIONED(MQCNO, default_cno, cno_bytes, version);
        OK(MQCONNX((char *)fenced("QM1", 4, 0), cno, &hconn, &cc, &rc));
        EQUAL(cno->Version, version);
        if (version >= 5) CHECK(memcmp(cno->ConnectionId, MQMI_NONE, 24) != 0);
        MQBO bo = {MQBO_DEFAULT};
        WARNS(MQRC_NO_EXTERNAL_PARTICIPANTS, MQBEGIN(hconn, fenced(&bo, 12, 0), &cc, &rc));
        OK(disconnect());
    }
}

CASE(every_version_of_the_object_descriptor_ends_where_it_should) {
    OK(connect_to("QM1"));
    for (int version = 1; version <= COUNT(od_bytes); version++) {
        MQOD *od = VERSIONED(MQOD, od_for("Q"), od_bytes, version);
        MQMD md = default_md;
        MQPMO pmo = default_pmo;
        OK(MQPUT1(hconn, od, &md, &pmo, 3, (void *)"one", &cc, &rc));
        od = VERSIONED(MQOD, od_for("Q"), od_bytes, version);
        OK(MQOPEN(hconn, od, MQOO_INPUT_SHARED, &queue, &cc, &rc));
        GETS(0, "one");
        EQUAL(od->Version, version);
        if (version >= 3) HOLDS(od->ResolvedQName, "Q"), HOLDS(od->ResolvedQMgrName, "QM1");
        if (version >= 4) EQUAL(od->ResolvedType, MQOT_Q);
    }
}

CASE(every_version_of_the_message_structures_ends_where_it_should) {
    start();
    for (int i = 0; i < 2 * 3 * 2 * 4; i++) {
        int put_md = i % 2 + 1, put_options = i / 2 % 3 + 1, get_md = i / 6 % 2 + 1, get_options = i / 12 + 1;
        MQMD *sent = VERSIONED(MQMD, default_md, md_bytes, put_md);
        MQPMO *pmo = VERSIONED(MQPMO, default_pmo, pmo_bytes, put_options);
        OK(MQPUT(hconn, queue, sent, pmo, 5, fenced("fence", 5, 0), &cc, &rc));
        HOLDS(pmo->ResolvedQName, "Q"), HOLDS(pmo->ResolvedQMgrName, "QM1");

        MQMD *md = VERSIONED(MQMD, default_md, md_bytes, get_md);
        MQGMO *gmo = VERSIONED(MQGMO, default_gmo, gmo_bytes, get_options);
        void *buffer = fenced(".....", 5, 0);
        OK(MQGET(hconn, queue, md, gmo, 5, buffer, &length, &cc, &rc));
        CHECK(length == 5 && memcmp(buffer, "fence", 5) == 0 && memcmp(md->MsgId, sent->MsgId, 24) == 0);
        CHECK(sent->Version == put_md && pmo->Version == put_options);
        CHECK(md->Version == get_md && gmo->Version == get_options);
        HOLDS(gmo->ResolvedQName, "Q");
        if (get_md >= 2) CHECK(md->MsgSeqNumber == 1 && md->OriginalLength == MQOL_UNDEFINED);
        if (get_options >= 2) EQUAL(gmo->GroupStatus, MQGS_NOT_IN_GROUP);
        if (get_options >= 3) EQUAL(gmo->ReturnedLength, 5);
    }
}

CASE(arguments_may_be_misaligned) {
    for (size_t gap = 1; gap < 8; gap++) {
#define ODD(value) fenced(&(value), sizeof(value), gap)
        MQOD od = od_for("Q");
        MQLONG selector = MQIA_MAX_Q_DEPTH, value = 0;
        void *connection = ODD(hconn), *object = ODD(queue), *reason = ODD(rc), *result = ODD(value);
        OK(MQCONNX((char *)"QM1", (MQCNO *)ODD(default_cno), (MQHCONN *)connection, &cc, &rc));
        memcpy(&hconn, connection, 4);
        OK(MQOPEN(hconn, ODD(od), EVERY_ACCESS, (MQHOBJ *)object, &cc, &rc));
        memcpy(&queue, object, 4);
        OK(MQPUT(hconn, queue, ODD(default_md), ODD(default_pmo), 3, (void *)"odd", &cc, &rc));
        OK(MQGET(hconn, queue, ODD(default_md), ODD(default_gmo), 9, text, (MQLONG *)result, &cc, &rc));
        memcpy(&value, result, 4);
        EQUAL(value, 3);
        GOT("odd");
        OK(MQINQ(hconn, queue, 1, (MQLONG *)ODD(selector), 1, (MQLONG *)result, 0, NULL, &cc, &rc));
        memcpy(&value, result, 4);
        EQUAL(value, 5000);
        MQCMIT(-1, &cc, (MQLONG *)reason);
        memcpy(&value, reason, 4);
        EQUAL(value, MQRC_HCONN_ERROR);
        OK(MQDISC((MQHCONN *)connection, &cc, &rc));
    }
}

CASE(what_is_only_input_may_be_constant) {
    MQOD od = od_for("Q");
    MQBO bo = {MQBO_DEFAULT};
    MQMD md = default_md;
    MQPMO pmo = default_pmo;
    MQLONG selector = MQIA_INHIBIT_GET, value = MQQA_GET_INHIBITED;
    OK(MQCONNX((char *)read_only("QM1", 4), (MQCNO *)read_only(&default_cno, 12), &hconn, &cc, &rc));
    OK(MQOPEN(hconn, read_only(&od, 168), EVERY_ACCESS, &queue, &cc, &rc));
    OK(MQPUT1(hconn, read_only(&od, 168), &md, &pmo, 5, read_only("const", 5), &cc, &rc));
    GETS(0, "const");
    WARNS(MQRC_NO_EXTERNAL_PARTICIPANTS, MQBEGIN(hconn, read_only(&bo, 12), &cc, &rc));
    OK(MQSET(hconn, queue, 1, (MQLONG *)read_only(&selector, 4), 1, (MQLONG *)read_only(&value, 4), 0, NULL, &cc, &rc));
    EQUAL(inquire(MQIA_INHIBIT_GET), MQQA_GET_INHIBITED);
}

CASE(a_name_of_full_width_needs_no_terminator) {
    char name[48];
    memset(name, ' ', sizeof name);
    memcpy(name, "QM1", 3);
    OK(MQCONN((char *)fenced(name, sizeof name, 0), &hconn, &cc, &rc));
}

CASE(a_null_pointer_gives_its_parameters_reason) {
    MQOD od = od_for("Q");
    MQMD md = default_md;
    MQPMO pmo = default_pmo;
    MQGMO gmo = default_gmo;
    MQLONG number = MQIA_INHIBIT_PUT, name = MQCA_TRIGGER_DATA;
    MQHOBJ other;
    FAILS(MQRC_Q_MGR_NAME_ERROR, connect_to(NULL));
    FAILS(MQRC_HCONN_ERROR, MQCONN((char *)"QM1", NULL, &cc, &rc));
    FAILS(MQRC_CNO_ERROR, MQCONNX((char *)"QM1", NULL, &hconn, &cc, &rc));
    start();
    OK(put(0, "stays"));
    FAILS(MQRC_OD_ERROR, MQOPEN(hconn, NULL, MQOO_OUTPUT, &other, &cc, &rc));
    FAILS(MQRC_HOBJ_ERROR, MQOPEN(hconn, &od, MQOO_OUTPUT, NULL, &cc, &rc));
    FAILS(MQRC_HOBJ_ERROR, MQCLOSE(hconn, NULL, 0, &cc, &rc));
    FAILS(MQRC_MD_ERROR, MQPUT(hconn, queue, NULL, &pmo, 1, text, &cc, &rc));
    FAILS(MQRC_PMO_ERROR, MQPUT(hconn, queue, &md, NULL, 1, text, &cc, &rc));
    FAILS(MQRC_BUFFER_ERROR, MQPUT(hconn, queue, &md, &pmo, 1, NULL, &cc, &rc));
    FAILS(MQRC_OD_ERROR, MQPUT1(hconn, NULL, &md, &pmo, 1, text, &cc, &rc));
    FAILS(MQRC_MD_ERROR, MQGET(hconn, queue, NULL, &gmo, 9, text, &length, &cc, &rc));
    FAILS(MQRC_GMO_ERROR, MQGET(hconn, queue, &md, NULL, 9, text, &length, &cc, &rc));
    FAILS(MQRC_BUFFER_ERROR, MQGET(hconn, queue, &md, &gmo, 9, NULL, &length, &cc, &rc));
    FAILS(MQRC_DATA_LENGTH_ERROR, MQGET(hconn, queue, &md, &gmo, 9, text, NULL, &cc, &rc));
    FAILS(MQRC_SELECTOR_ERROR, MQINQ(hconn, queue, 1, NULL, 1, &length, 0, NULL, &cc, &rc));
    FAILS(MQRC_INT_ATTRS_ARRAY_ERROR, MQINQ(hconn, queue, 1, &number, 1, NULL, 0, NULL, &cc, &rc));
    FAILS(MQRC_CHAR_ATTRS_ERROR, MQINQ(hconn, queue, 1, &name, 0, NULL, 64, NULL, &cc, &rc));
    FAILS(MQRC_INT_ATTRS_ARRAY_ERROR, MQSET(hconn, queue, 1, &number, 1, NULL, 0, NULL, &cc, &rc));
    FAILS(MQRC_CHAR_ATTRS_ERROR, MQSET(hconn, queue, 1, &name, 0, NULL, 64, NULL, &cc, &rc));
    FAILS(MQRC_HCONN_ERROR, MQDISC(NULL, &cc, &rc));
    MQGET(hconn, queue, &md, &gmo, 9, text, &length, NULL, NULL);
    EQUAL(depth(), 1);
    EQUAL(inquire(MQIA_OPEN_OUTPUT_COUNT), 1);
}

CASE(a_wrong_identifier_or_version_is_refused) {
    start();
    for (int fault = 0; fault < 4; fault++) {
        /* The last is version 1 in the other byte order, which only COBOL may use. */
        static const MQLONG versions[] = {1, 0, 99, 1 << 24};
#define SPOILT(value) ({ MQMD *it_ = (MQMD *)fenced(&(value), 8, 0); it_->Version = versions[fault]; it_->StrucId[0] += !fault; (void *)it_; })
        MQMD md = default_md;
        MQPMO pmo = default_pmo;
        MQGMO gmo = default_gmo;
        MQBO bo = {MQBO_DEFAULT};
        MQLONG handle;
        FAILS(MQRC_CNO_ERROR, MQCONNX((char *)"QM1", (MQCNO *)SPOILT(default_cno), &handle, &cc, &rc));
        FAILS(MQRC_OD_ERROR, MQOPEN(hconn, SPOILT(default_od), MQOO_OUTPUT, &handle, &cc, &rc));
        FAILS(MQRC_BO_ERROR, MQBEGIN(hconn, SPOILT(bo), &cc, &rc));
        FAILS(MQRC_MD_ERROR, MQPUT(hconn, queue, SPOILT(md), &pmo, 0, NULL, &cc, &rc));
        FAILS(MQRC_PMO_ERROR, MQPUT(hconn, queue, &md, SPOILT(pmo), 0, NULL, &cc, &rc));
        FAILS(MQRC_MD_ERROR, MQGET(hconn, queue, SPOILT(md), &gmo, 0, NULL, &length, &cc, &rc));
        FAILS(MQRC_GMO_ERROR, MQGET(hconn, queue, &md, SPOILT(gmo), 0, NULL, &length, &cc, &rc));
    }
}
