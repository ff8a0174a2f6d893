//! The safety check's verdict.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How far an email is suspected, by the range that its score is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[schemars(description = "")]
#[expect(missing_docs, reason = "comments on its values would become help text")]
pub enum Level {
    Safe,
    Doubtful,
    Dangerous,
}

impl Level {
    /// The word for it in JSON and in the store.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Safe => "safe",
            Self::Doubtful => "doubtful",
            Self::Dangerous => "dangerous",
        }
    }
}

/// Declares each reason once, with its code and its explanation.
macro_rules! reasons {
    ($($name:ident = $code:literal: $explanation:literal)+) => {
        /// Something that speaks against an email, as a fixed code with no text from the mail.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Reason {
            $(#[doc = $explanation] #[serde(rename = $code)] $name,)+
        }

        impl Reason {
            /// Every reason, in the order in which they are shown.
            pub const ALL: &[Self] = &[$(Self::$name),+];

            /// The spelling in JSON and in the store, which never changes.
            pub fn code(self) -> &'static str {
                match self {
                    $(Self::$name => $code,)+
                }
            }

            /// One plain sentence for the owner.
            pub fn explanation(self) -> &'static str {
                match self {
                    $(Self::$name => $explanation,)+
                }
            }
        }
    };
}

reasons! {
    NotExamined = "NOT_EXAMINED": "The email could not be examined in full."
    PartlyExamined = "PARTLY_EXAMINED": "Part of the email is malformed, or lies past an attachment that is too large to read."
    DmarcFailed = "DMARC_FAILED": "The sender's domain does not vouch for this email."
    SpfFailed = "SPF_FAILED": "It came from a server that the sender's domain does not list."
    Unauthenticated = "UNAUTHENTICATED": "The receiving server found no proof of who sent it."
    MarkedAsSpam = "MARKED_AS_SPAM": "A mail server on its way took it for spam."
    MalformedSender = "MALFORMED_SENDER": "The sender's address is missing, invalid or given more than once."
    NameClaimsBrand = "NAME_CLAIMS_BRAND": "The sender goes by a well-known brand's name, at an address that is not the brand's."
    SubjectClaimsBrand = "SUBJECT_CLAIMS_BRAND": "Its subject or opening speaks for a brand that did not send it."
    NameClaimsAddress = "NAME_CLAIMS_ADDRESS": "The sender's name shows an address other than the real one."
    NameUnlikeAddress = "NAME_UNLIKE_ADDRESS": "The sender's name has nothing in common with the address."
    NameClaimsCorrespondent = "NAME_CLAIMS_CORRESPONDENT": "The sender has the name of someone you know, at another address."
    LookalikeDomain = "LOOKALIKE_DOMAIN": "A domain in it imitates a well-known brand's."
    LookalikeCorrespondent = "LOOKALIKE_CORRESPONDENT": "The sender's domain imitates one that you write to."
    MixedScriptDomain = "MIXED_SCRIPT_DOMAIN": "A domain in it mixes alphabets, or spells a Latin name in another."
    ThrowawaySender = "THROWAWAY_SENDER": "The sender's address looks machine-made, or is on a host that anyone can use."
    ReplyToElsewhere = "REPLY_TO_ELSEWHERE": "Replies go somewhere other than the sender."
    FirstTimeSender = "FIRST_TIME_SENDER": "This sender has not written before."
    StrangerAsks = "STRANGER_ASKS": "It tells a scam's story, and comes from an address that you don't know."
    LinkTextMismatch = "LINK_TEXT_MISMATCH": "A link shows one site and leads to another."
    LinkToIpAddress = "LINK_TO_IP_ADDRESS": "A link leads to a bare IP address."
    LinkWithUserName = "LINK_WITH_USER_NAME": "A link hides its real site behind a user name."
    LinkHidesTarget = "LINK_HIDES_TARGET": "A link leads through a shortener or redirect, or to a throwaway host."
    LinksElsewhere = "LINKS_ELSEWHERE": "None of its links leads to the sender's own site."
    Form = "FORM": "It holds a form to fill in."
    ImageOnly = "IMAGE_ONLY": "It is a picture with hardly any text."
    ExecutableAttachment = "EXECUTABLE_ATTACHMENT": "An attachment is a program, a script or a disk image."
    HtmlAttachment = "HTML_ATTACHMENT": "An attachment is a web page."
    DoubleExtension = "DOUBLE_EXTENSION": "An attachment's name disguises what kind of file it is."
    CredentialLure = "CREDENTIAL_LURE": "It presses you to sign in or to confirm an account."
    PaymentLure = "PAYMENT_LURE": "It presses you to pay, or to give payment details."
    FavourLure = "FAVOUR_LURE": "It asks for gift cards, for money with an excuse, or for payment to a new account."
    CallbackLure = "CALLBACK_LURE": "It gives a number to call about a charge or a virus."
    PrizeLure = "PRIZE_LURE": "It promises a prize or unexpected money."
    RomanceLure = "ROMANCE_LURE": "It offers dates or sex with strangers."
    ReadsLikeScam = "READS_LIKE_SCAM": "It reads much as known scams do."
    Pressure = "PRESSURE": "It hurries or threatens its reader."
    ImpersonalGreeting = "IMPERSONAL_GREETING": "It greets you by your address or by no name, or is addressed to nobody."
    DisguisedText = "DISGUISED_TEXT": "Its words are disguised with look-alike or invisible characters."
    HiddenText = "HIDDEN_TEXT": "It holds text that its reader can't see."
    OrdersToAi = "ORDERS_TO_AI": "It holds text that gives orders to an AI assistant."
}

impl Reason {
    /// The reason of that code. `None` for one that this version doesn't know.
    pub fn from_code(code: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|reason| reason.code() == code)
    }

    /// Whether it draws on other mail, and so must not reach an agent.
    pub fn is_owner_only(self) -> bool {
        matches!(
            self,
            Self::FirstTimeSender | Self::StrangerAsks | Self::NameClaimsCorrespondent | Self::LookalikeCorrespondent
        )
    }
}

/// What the safety check concluded about one email.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    /// The range that `score` is in.
    pub level: Level,
    /// From 0, nothing suspicious, to 100.
    pub score: u8,
    /// The score that agents get: from the email alone, moved into the range of `level`.
    pub agent_score: u8,
    /// What added to the score, including the owner-only reasons.
    pub reasons: Vec<Reason>,
}
