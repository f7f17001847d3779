//! What the library answers to each option of the headers.

use carteiro::mqi::constants::{MQCC_FAILED, MQCC_WARNING};

use super::{Status, rows};
use crate::programs::c_program;
use crate::support::Sandbox;

const FAMILIES: [&str; 8] = ["MQCNO", "MQOO", "MQCO", "MQPMO", "MQGMO", "MQMO", "MQRO", "MQMF"];

/// A call cannot show that an accepted option does nothing, so these are listed.
const WITHOUT_EFFECT: &str = "
    MQCNO_ACCOUNTING_MQI_ENABLED MQCNO_ACCOUNTING_MQI_DISABLED MQCNO_ACCOUNTING_Q_ENABLED
    MQCNO_ACCOUNTING_Q_DISABLED MQCNO_ACTIVITY_TRACE_ENABLED MQCNO_ACTIVITY_TRACE_DISABLED
    MQCNO_NO_CONV_SHARING MQCNO_ALL_CONVS_SHARE MQCNO_RECONNECT_AS_DEF MQCNO_RECONNECT_DISABLED
    MQOO_BIND_AS_Q_DEF MQOO_BIND_ON_OPEN MQOO_BIND_ON_GROUP MQOO_BIND_NOT_FIXED MQOO_READ_AHEAD_AS_Q_DEF
    MQOO_READ_AHEAD MQOO_NO_READ_AHEAD MQOO_NO_MULTICAST MQOO_RESOLVE_NAMES MQOO_RESOLVE_LOCAL_TOPIC
    MQOO_ALTERNATE_USER_AUTHORITY MQCO_QUIESCE MQPMO_ALTERNATE_USER_AUTHORITY MQPMO_ASYNC_RESPONSE
    MQPMO_RESPONSE_AS_Q_DEF MQPMO_RESPONSE_AS_TOPIC_DEF MQGMO_NO_PROPERTIES MQGMO_PROPERTIES_AS_Q_DEF
    MQGMO_PROPERTIES_FORCE_MQRFH2 MQGMO_PROPERTIES_COMPATIBILITY";

/// These travel in the MQMD, for a channel or the receiving program to act on.
const CARRIED: &str = "
    MQRO_EXCEPTION MQRO_EXCEPTION_WITH_DATA MQRO_EXCEPTION_WITH_FULL_DATA MQRO_PAN MQRO_NAN MQRO_ACTIVITY";

pub fn table() -> String {
    let sandbox =
        Sandbox::with_queue_manager("DEFINE QLOCAL(Q)\nDEFINE QMODEL(MODEL) DEFTYPE(PERMDYN) SHARE");
    let probe = format!("{} each_option_on_standard_input", c_program("option_probe"));
    let mut table = String::from("| Prefix | Status | Options |\n|---|---|---|\n");
    for family in FAMILIES {
        let options = options_of(family);
        let input: String = options.iter().map(|(_, value)| format!("{family} {value}\n")).collect();
        let answers = sandbox.run_with_input(&probe, input).succeeds();
        assert_eq!(answers.lines().count(), options.len());
        let statuses = (options.iter().zip(answers.lines()))
            .map(|((name, _), answer)| (status(&format!("{family}_{name}"), answer), name.to_string()));
        table += &rows(&format!("{family}_"), statuses);
    }
    table
}

/// Names without their prefix, and values.
fn options_of(family: &str) -> Vec<(&'static str, &'static str)> {
    let is_option =
        |name: &str| !["STRUC_ID", "VERSION", "LENGTH", "MASK"].iter().any(|it| name.contains(it));
    (include_str!("../../../abi/cmqc/constants.txt").lines())
        .filter_map(|line| line.strip_prefix(family)?.strip_prefix('_')?.split_once(' '))
        .filter(|(name, _)| is_option(name))
        .collect()
}

fn status(option: &str, answer: &str) -> Status {
    let is_in = |list: &str| list.split_whitespace().any(|name| name == option);
    let (comp_code, reason) = answer.split_once(' ').unwrap();
    match comp_code.parse().unwrap() {
        MQCC_FAILED => Status::Refused(reason.parse().unwrap()),
        MQCC_WARNING => Status::Warns(reason.parse().unwrap()),
        _ if is_in(WITHOUT_EFFECT) => Status::Inert("No effect"),
        _ if is_in(CARRIED) => Status::Inert("Stored only"),
        _ => Status::Works,
    }
}
