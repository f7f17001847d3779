//! Which of the verbs in the headers the installed libraries export.

use super::grouped;
use crate::support::Sandbox;

const DECLARED: [&str; 2] =
    [include_str!("../../../abi/cmqc/verbs.txt"), include_str!("../../../abi/cmqxc/verbs.txt")];

pub fn table() -> String {
    let sandbox = Sandbox::new();
    let exports = ["libmqm", "libmqmcb"].map(|library| {
        sandbox.run(&format!(r#"nm --dynamic --defined-only "$MQ_FILE_PATH/lib64/{library}.so""#)).succeeds()
    });
    let verbs = DECLARED.iter().flat_map(|list| list.lines()).filter_map(|line| line.strip_prefix("verb "));
    let statuses = verbs.map(|verb| {
        (exports.each_ref().map(|symbols| !symbols.contains(&format!(" {verb}\n"))), verb.to_owned())
    });
    let rows = grouped(statuses).map(|(absent, verbs)| {
        let [c, cobol] = absent.map(|absent| if absent { "Not exported" } else { "Works" });
        format!("| {c} | {cobol} | {verbs} |\n")
    });
    format!("| C | COBOL | Verbs |\n|---|---|---|\n{}", String::from_iter(rows))
}
