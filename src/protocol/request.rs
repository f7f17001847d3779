//! One variant for each thing that a connection can ask.

use serde::{Deserialize, Serialize};

use super::{Command, Pattern, Resolution, Stop, XaCall};
use crate::mqi::constants::*;
use crate::mqi::structures::Mqmd;
use crate::mqi::{Failure, Name, raw, refuse};

pub type Hobj = i32;
/// A MsgId or CorrelId.
pub type Identifier = [u8; 24];
pub type Token = [u8; 16];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[expect(clippy::large_enum_variant, reason = "the large variant is the hot one; a box would allocate")]
pub enum Request {
    Connect(Hello),
    Disconnect,
    Open {
        object: ObjectName,
        options: i32,
    },
    Close {
        hobj: Hobj,
        options: i32,
    },
    Put(Put),
    Get {
        hobj: Hobj,
        options: GetOptions,
    },
    /// The next step of a put or get whose message crosses a segment at a time.
    Continue,
    Inquire(Inquiry),
    Set {
        hobj: Hobj,
        selectors: Vec<i32>,
        values: AttributeValues,
    },
    Begin,
    Commit,
    BackOut,
    Xa(XaCall),
    Transactions,
    Resolve {
        number: u64,
        resolution: Resolution,
    },
    Command(Command),
    Status,
    Stop(Stop),
    /// The status of local queues. No match is a failure.
    Queues(Pattern),
    Connections,
    StopConnection(Identifier),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hello {
    /// For PutApplName.
    pub application: [u8; 28],
    /// For PutApplType.
    pub application_type: i32,
    /// A control command: admitted while the queue manager quiesces.
    pub controlling: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ObjectName {
    pub object_type: i32,
    pub name: Name,
    pub queue_manager: Name,
    /// What to call the queue, if `name` is a model.
    pub dynamic_name: Name,
}

impl ObjectName {
    pub fn queue(name: Name) -> Self {
        Self {
            object_type: MQOT_Q,
            name,
            queue_manager: Name::BLANK,
            dynamic_name: Name::from_field(b"AMQ.*"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Put {
    pub destination: Destination,
    #[serde(with = "raw")]
    pub descriptor: Mqmd,
    pub options: i32,
    /// The input handle whose context is passed on.
    pub context: Hobj,
    /// Data beyond `MAX_MESSAGE_BYTES` is not sent: its length is enough to refuse it, or to ask for segments.
    pub length: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Destination {
    /// MQPUT
    Open(Hobj),
    /// MQPUT1
    Named(ObjectName),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GetOptions {
    pub options: i32,
    pub wait_ms: i32,
    /// `MQMI_NONE` matches any message.
    #[serde(with = "raw")]
    pub msg_id: Identifier,
    /// `MQCI_NONE` matches any message.
    #[serde(with = "raw")]
    pub correl_id: Identifier,
    /// `MQGI_NONE` matches any message.
    #[serde(with = "raw")]
    pub group_id: Identifier,
    pub sequence_number: Option<i32>,
    pub offset: Option<i32>,
    /// `MQMTOK_NONE` matches any message.
    #[serde(with = "raw")]
    pub token: Token,
    pub buffer_length: u32,
    /// Of the caller's MQMD and MQGMO.
    pub descriptor_version: i32,
    pub options_version: i32,
}

impl Default for GetOptions {
    fn default() -> Self {
        Self {
            options: MQGMO_NONE,
            wait_ms: 0,
            msg_id: MQMI_NONE,
            correl_id: MQCI_NONE,
            group_id: MQGI_NONE,
            sequence_number: None,
            offset: None,
            token: MQMTOK_NONE,
            descriptor_version: MQMD_CURRENT_VERSION,
            options_version: MQGMO_CURRENT_VERSION,
            buffer_length: super::MAX_MESSAGE_BYTES as u32,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Inquiry {
    pub hobj: Hobj,
    pub selectors: Vec<i32>,
    pub integer_room: u32,
    pub character_room: u32,
}

pub const MAX_SELECTORS: usize = 256;

pub fn check_selector_count(count: usize) -> Result<(), Failure> {
    if count > MAX_SELECTORS {
        refuse!(MQRC_SELECTOR_LIMIT_EXCEEDED, "a call takes at most {MAX_SELECTORS} selectors");
    }
    Ok(())
}

/// The two arrays of MQINQ and MQSET, each in selector order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct AttributeValues {
    pub integers: Vec<i32>,
    pub characters: Vec<u8>,
}
