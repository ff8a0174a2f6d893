//! The fields of an email that a grant can reveal or hide, each described once.
//!
//! The flags, the stored JSON, the forms, the consent page, the summaries and the previews all come from
//! [`Field::info`], and a grant is wider than another if it has a field that the other lacks.

use clap::ValueEnum;

/// Something about an email that an agent learns only if its grant says so.
///
/// Forms and summaries list the fields in this order. Stored grants name them by flag, so the order is free to change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Field {
    /// The domain of the sender's address.
    SenderDomain,
    /// The sender's name and whole address.
    Sender,
    /// The subject line, with one-time codes masked.
    Subject,
    /// The Message-ID header, and the right to look an email up by it.
    MessageId,
    /// Whether the email is read, answered, done, still in the inbox or in need of a reply, and its thread.
    ReadState,
    /// The totals of orders, bills, refunds and payments.
    Amounts,
    /// Flights, trains, stays, events and deadlines.
    Dates,
    /// Parcels' carriers, states and days of arrival.
    Parcels,
    /// The types and sizes of attachments.
    Attachments,
}

/// How a [`Field`] is asked for and explained.
pub struct FieldInfo {
    pub(super) flag: Flag,
    /// Whether a new grant has it unless the owner says otherwise. A stored grant has only what it names.
    pub(super) is_default: bool,
    /// Its name within a sentence or a summary.
    pub name: &'static str,
    /// The text beside its box in a form.
    pub(super) label: &'static str,
    /// What the owner should know before ticking it. It may be empty.
    pub(super) explanation: &'static str,
    /// The keys that it adds to an agent's record of an email.
    pub keys: &'static [&'static str],
}

/// The flag that grants a field. With `_` for `-`, its name is also the key in JSON and forms.
#[derive(Clone, Copy)]
pub(super) enum Flag {
    /// `--NAME` and `--no-NAME`, each with its help.
    Switch { name: &'static str, show: &'static str, hide: &'static str },
    /// `--SCALE WORD`. A step of a scale includes the steps that are declared before it.
    Step { scale: Scale, word: &'static str },
    /// `--LIST WORD,WORD`, with `all` and `none`.
    Member { list: List, word: &'static str },
}

/// A flag that takes any of several words, each of which reveals one field.
#[derive(Clone, Copy)]
pub(super) struct List {
    pub name: &'static str,
    pub help: &'static str,
}

/// A flag that takes one word from a series, each of which reveals more than the last.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    pub name: &'static str,
    pub help: &'static str,
    /// What a form calls the group of choices.
    pub title: &'static str,
    /// The word and label of the first step, which reveals nothing.
    pub nothing: (&'static str, &'static str),
}

const SENDER: Scale = Scale {
    name: "sender",
    help: "How much of the sender it sees [default: hidden]",
    title: "The sender",
    nothing: ("hidden", "No sender"),
};

const FACTS: List = List {
    name: "facts",
    help: "Typed facts from the text: any of amounts, dates, parcels, attachments; or all, or none. Under the 30d \
           window it also learns what still lies ahead from older mail [default: none]",
};

impl Field {
    /// Every field, in the order of declaration.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::value_variants().iter().copied()
    }

    /// The one description of this field.
    pub fn info(self) -> FieldInfo {
        match self {
            Self::SenderDomain => FieldInfo {
                flag: Flag::Step { scale: SENDER, word: "domain" },
                is_default: false,
                name: "sender's domain",
                label: "Sender's domain",
                explanation: "",
                keys: &["sender_domain"],
            },
            Self::Sender => FieldInfo {
                flag: Flag::Step { scale: SENDER, word: "full" },
                is_default: false,
                name: "sender",
                label: "Sender's name and address",
                explanation: "",
                keys: &["sender"],
            },
            Self::Subject => FieldInfo {
                flag: Flag::Switch { name: "subject", show: "Show subjects", hide: "Hide subjects (the default)" },
                is_default: false,
                name: "subject",
                label: "The subject",
                explanation: "One-time codes in it are masked.",
                keys: &["subject"],
            },
            Self::MessageId => FieldInfo {
                flag: Flag::Switch {
                    name: "message-id",
                    show: "Show all Message-IDs. By default, those that name a hidden sender's domain are null",
                    hide: "Hide Message-IDs",
                },
                is_default: true,
                name: "Message-ID",
                label: "The Message-ID",
                explanation: "Lets it find the email through mail access of its own. It often names the sender's domain.",
                keys: &["message_id"],
            },
            Self::ReadState => FieldInfo {
                flag: Flag::Switch {
                    name: "read-state",
                    show: "Show threads, and whether mail is read, answered, done or needs a reply",
                    hide: "Hide the read state (the default)",
                },
                is_default: false,
                name: "read state",
                label: "Whether you read it, answered it or marked it done",
                explanation: "Also its thread, and whether it needs a reply.",
                keys: &["read", "answered", "done", "needs_reply", "thread_id"],
            },
            Self::Amounts => FieldInfo::of_facts(
                "amounts",
                "Amounts that you paid, owe or received",
                "Never a balance or an account number. With the last 30 days, also bills in older mail that are yet \
                 to fall due.",
            ),
            Self::Dates => FieldInfo::of_facts(
                "dates",
                "Flights, trains, stays, events and deadlines",
                "These tell when you are away. With the last 30 days, also those in older mail that still lie ahead.",
            ),
            Self::Parcels => FieldInfo::of_facts(
                "parcels",
                "Parcels' carriers and progress",
                "Never a tracking number. With the last 30 days, also parcels in older mail that are yet to come.",
            ),
            Self::Attachments => {
                FieldInfo::of_facts("attachments", "The types and sizes of attachments", "Never a name or content.")
            }
        }
    }
}

impl FieldInfo {
    fn of_facts(word: &'static str, label: &'static str, explanation: &'static str) -> Self {
        let flag = Flag::Member { list: FACTS, word };
        Self { flag, is_default: false, name: word, label, explanation, keys: &["facts"] }
    }
}
