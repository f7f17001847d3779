//! Every command of MQSC on Linux, so that one we lack is told apart from a typing mistake.

use super::error::SyntaxError;
use super::syntax::Token;
use crate::mqi::attributes::ObjectKind;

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

pub fn attribute_in_full(word: &str) -> &str {
    match word {
        "QTYPE" => "TYPE",
        "TARGQ" => "TARGET",
        other => other,
    }
}

pub fn object_type(kind: ObjectKind) -> &'static str {
    match kind {
        ObjectKind::QueueManager => "QMGR",
        ObjectKind::LocalQueue => "QLOCAL",
        ObjectKind::AliasQueue => "QALIAS",
        ObjectKind::ModelQueue => "QMODEL",
        ObjectKind::RemoteQueue => "QREMOTE",
        ObjectKind::Process => "PROCESS",
        ObjectKind::Namelist => "NAMELIST",
    }
}

/// What an object type stands for: nothing, if it is not in the attribute table.
pub fn kinds(word: &str) -> &'static [ObjectKind] {
    match ObjectKind::ALL.iter().find(|&&kind| object_type(kind) == word) {
        Some(kind) => std::slice::from_ref(kind),
        None if word == "QUEUE" => &ObjectKind::QUEUES,
        None => &[],
    }
}

pub fn noun(kind: ObjectKind) -> &'static str {
    match kind {
        ObjectKind::QueueManager => "queue manager",
        ObjectKind::LocalQueue => "local queue",
        ObjectKind::AliasQueue => "alias queue",
        ObjectKind::ModelQueue => "model queue",
        ObjectKind::RemoteQueue => "remote queue",
        ObjectKind::Process => "process",
        ObjectKind::Namelist => "namelist",
    }
}

pub fn a_noun(kind: ObjectKind) -> String {
    let article = match kind {
        ObjectKind::QueueManager => "the",
        ObjectKind::AliasQueue => "an",
        _ => "a",
    };
    format!("{article} {}", noun(kind))
}

pub fn verbs() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().map(|&(verb, _)| verb)
}

/// The verb spelled in full, and the object types that it takes.
pub fn verb(token: &Token) -> Result<(&'static str, Vec<&'static str>), SyntaxError> {
    match COMMANDS.iter().find(|(known, _)| *known == in_full(&token.text)) {
        Some((verb, objects)) => Ok((verb, objects.split(' ').collect())),
        None => Err(expected("a command", token, verbs().collect())),
    }
}

/// The first two words of a command, spelled in full.
pub fn identify(verb: &Token, object: Option<&Token>) -> Result<(&'static str, &'static str), SyntaxError> {
    let (known_verb, objects) = self::verb(verb)?;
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
