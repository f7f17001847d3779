//! Every command of MQSC on Linux, so that one we lack is told apart from a typing mistake.

use super::error::SyntaxError;
use super::syntax::Token;

/// Each verb with the object types that it takes.
const COMMANDS: &[(&str, &str)] = &[
    (
        "ALTER",
        "AUTHINFO CHANNEL COMMINFO LISTENER NAMELIST PROCESS QALIAS QLOCAL QMGR QMODEL QREMOTE SERVICE SUB \
         TOPIC",
    ),
    ("CLEAR", "QLOCAL TOPICSTR"),
    (
        "DEFINE",
        "AUTHINFO CHANNEL COMMINFO LISTENER NAMELIST PROCESS QALIAS QLOCAL QMODEL QREMOTE SERVICE SUB TOPIC",
    ),
    (
        "DELETE",
        "AUTHINFO AUTHREC CHANNEL COMMINFO LISTENER NAMELIST POLICY PROCESS QALIAS QLOCAL QMODEL QREMOTE \
         SERVICE SUB TOPIC",
    ),
    (
        "DISPLAY",
        "APSTATUS AUTHINFO AUTHREC AUTHSERV CHANNEL CHLAUTH CHSTATUS CLUSQMGR COMMINFO CONN ENTAUTH LISTENER \
         LSSTATUS NAMELIST POLICY PROCESS PUBSUB QALIAS QCLUSTER QLOCAL QMGR QMODEL QMSTATUS QREMOTE QSTATUS \
         QUEUE SBSTATUS SERVICE SUB SVSTATUS TCLUSTER TOPIC TPSTATUS",
    ),
    ("PING", "CHANNEL QMGR"),
    ("PURGE", "CHANNEL"),
    ("REFRESH", "CLUSTER QMGR SECURITY"),
    ("RESET", "CHANNEL CLUSTER QMGR QSTATS"),
    ("RESOLVE", "CHANNEL"),
    ("RESUME", "QMGR"),
    ("SET", "AUTHREC CHLAUTH LOG POLICY"),
    ("START", "CHANNEL CHINIT LISTENER SERVICE"),
    ("STOP", "CHANNEL CONN LISTENER SERVICE"),
    ("SUSPEND", "QMGR"),
];

/// The only abbreviations there are. DELETE has none, lest it be typed for DEF.
fn in_full(word: &str) -> &str {
    match word {
        "ALT" => "ALTER",
        "DEF" => "DEFINE",
        "DIS" => "DISPLAY",
        "REF" => "REFRESH",
        "RES" => "RESOLVE",
        "STA" => "START",
        "APS" => "APSTATUS",
        "CHI" => "CHINIT",
        "CHL" => "CHANNEL",
        "CHS" => "CHSTATUS",
        "LSTR" => "LISTENER",
        "NL" => "NAMELIST",
        "PRO" => "PROCESS",
        "Q" => "QUEUE",
        "QA" => "QALIAS",
        "QC" => "QCLUSTER",
        "QL" => "QLOCAL",
        "QM" => "QMODEL",
        "QR" => "QREMOTE",
        "QS" => "QSTATUS",
        "SEC" => "SECURITY",
        "TPS" => "TPSTATUS",
        other => other,
    }
}

/// The first two words of a command, spelled in full.
pub fn identify(verb: &Token, object: Option<&Token>) -> Result<(&'static str, &'static str), SyntaxError> {
    let Some(&(known_verb, objects)) = COMMANDS.iter().find(|(known, _)| *known == in_full(&verb.text))
    else {
        return Err(expected("a command", verb, COMMANDS.iter().map(|&(known, _)| known).collect()));
    };
    let objects: Vec<_> = objects.split(' ').collect();
    let Some(object) = object else {
        return Err(verb.error(format!("{known_verb} needs an object type: {}", objects.join(", "))));
    };
    match objects.iter().find(|&&known| known == in_full(&object.text)) {
        Some(known_object) => Ok((known_verb, known_object)),
        None => Err(expected("an object type", object, objects)),
    }
}

fn expected(what: &str, found: &Token, known: Vec<&str>) -> SyntaxError {
    found
        .error(format!("expected {what} ({}), found {}", known.join(", "), found.text))
        .suggest(&found.text, known)
}
