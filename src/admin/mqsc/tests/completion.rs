//! What the prompt offers.

use super::*;
use crate::admin::mqsc::complete;

#[test]
fn each_place_in_a_command_offers_what_can_stand_there() {
    let objects = [
        object(LocalQueue, "ORDERS", &[]),
        object(LocalQueue, "orders.old", &[]),
        object(AliasQueue, "ORDERS.IN", &[]),
        object(Process, "ORDERING", &[]),
    ];
    for (typed, word, expected) in [
        ("de", "de", "DEFINE |DELETE "),
        ("clear ql(a); dis qm", "qm", "QMGR |QMODEL(|QMSTATUS("),
        ("alter ql(ord", "ord", "'orders.old')|ORDERS)"),
        ("dis q('orders.", "'orders.", "'orders.old')|ORDERS.IN)"),
        ("def ql(a) descr('x; y') no", "no", "NOHARDENBO |NOREPLACE |NOSHARE |NOTRIGGER "),
        ("def ql(a) c", "c", "CAPEXPRY(|CLCHNAME(|CLUSNL(|CLUSTER(|CLWLPRTY(|CLWLRANK(|CLWLUSEQ(|CUSTOM("),
        ("def ql(a) msgdlvsq(", "", "FIFO)|PRIORITY)"),
        ("def ql(a) process(o", "o", "ORDERING)"),
        ("def qa(a) like(", "", "ORDERS.IN)"),
        ("dis ql(*) cur", "cur", "CURDEPTH "),
        ("dis ql(*) where(cur", "cur", "CURDEPTH "),
        ("dis nl(*) where(names c", "c", "CT |CTG "),
        ("dis ql(*) where(usage eq x", "x", "XMITQ)"),
        ("dis qs(ORDERS", "ORDERS", "'orders.old')|ORDERS)"),
        ("dis qs(*) type(h", "h", "HANDLE)"),
        ("dis conn(*) uows", "uows", "UOWSTATE |UOWSTDA |UOWSTTI "),
        ("def ql(a) descr('é de", "de", ""),
        ("nonsense de", "de", ""),
    ] {
        let (length, candidates) = complete(typed, Some(&mut |request| answer(&objects, &request)));
        assert_eq!((length, candidates.join("|").as_str()), (word.len(), expected), "{typed}");
    }
}
