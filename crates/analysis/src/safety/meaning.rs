//! What the phrases in `lists/safety/` mean.

use serde::Deserialize;

/// The headings of those lists.
#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Meaning {
    /// An account, or what opens one.
    Account,
    /// A request to verify or update something.
    Confirm,
    /// Says that something is locked, expiring or misused.
    Endangered,
    /// Asks for what no honest sender asks for.
    Secret,
    /// A payment, a card or a bill.
    Payment,
    /// A parcel or its delivery.
    Parcel,
    /// Says that a payment or parcel failed or is held.
    Stuck,
    /// A refund, fee or way of paying that scams favour.
    Demand,
    /// A win or a reward.
    Prize,
    /// The inheritances and millions of advance-fee fraud.
    Fortune,
    /// Cryptocurrency.
    Coin,
    /// An invitation to claim or withdraw.
    Collect,
    /// Dating and sex.
    Romance,
    /// Haste and threats.
    Pressure,
    /// A greeting without a name.
    NoName,
    /// Makes a sender's name an organisation's.
    Office,

    /// A gift card or a prepaid voucher.
    GiftCard,
    /// One person asks another for something.
    Ask,
    /// Asks for a card's codes, rather than the card.
    CardCodes,
    /// Says that a bank account has changed.
    NewAccount,
    /// A payment to be made to someone, or their wages.
    Remit,
    /// One person asks another for money.
    MoneyAsk,
    /// What a child calls a parent or grandparent.
    Kin,
    /// A new phone number, or a lost phone.
    NewNumber,
    /// Says why the writer can't be called.
    Unreachable,
    /// Asks the reader to tell nobody.
    Secrecy,
    /// A misfortune that only money mends.
    Plight,
    /// Says that the reader was billed.
    Charge,
    /// Offers to undo a charge.
    Cancel,
    /// Supposes that the reader never ordered it.
    Disown,
    /// Asks for a phone call.
    Call,
    /// What fake invoices are mostly for.
    Protection,
    /// Says that the reader's computer is infected.
    Infected,
    /// The wording of blackmail.
    Threat,
    /// Income without work or risk.
    EasyMoney,
    /// Asks whether the reader has time for a favour.
    Opener,
    /// A lover's address.
    Endearment,
    /// A way of paying that can't be undone.
    Untraceable,
    /// A fee or deposit to be paid first.
    Upfront,
    /// Says why buyer and seller, or landlord and tenant, can't meet.
    Absent,
    /// Asks for something in the answer.
    SendBack,
    /// What an identity or a payment is made with.
    PersonalDetails,
    /// What opens an account or spends from a card.
    AccessDetails,
    /// Disconnection, seizure or arrest.
    Penalty,
    /// A phrase that hardly anything but a scam has.
    Tell,
    /// Money, or paying it.
    Money,
    /// "Today" and the like, which honest mail says too.
    Haste,
    /// A phone or its number.
    Handset,
    /// What may befall a phone.
    Mishap,
    /// An everyday reason to be brief or discreet.
    Busy,
    /// An accident, the police or a hospital.
    Trouble,
    /// A photo, or codes.
    Picture,
    /// Promises the money back, or calls the purchase a surprise.
    Reimburse,
    /// A bank or an account.
    Bank,
    /// Says that something is to be done otherwise from now on.
    Changed,
    /// Points to an account to pay into.
    PayTo,
    /// Investments and their returns.
    Investing,
    /// Denies all risk.
    Guarantee,
    /// Earning money.
    Earn,
    /// A fee, a tax or a deposit.
    Fee,
    /// Says that one thing must come before another.
    Beforehand,
    /// Money or goods that are said to be waiting.
    Windfall,
    /// A code of any kind.
    Code,
    /// Says that something was an error.
    ByMistake,
    /// Tells the reader to move their own money.
    MoveSavings,
    /// Says that money is in danger.
    Fraud,
    /// A delivery that found nobody.
    Missed,
    /// A computer.
    Device,
    /// What may befall a computer.
    Malware,
    /// Money that was paid too much.
    Surplus,
    /// Tells the reader to type something in.
    Enter,
    /// A payment card, or the password of a mailbox.
    CardOrLogin,
    /// Tells the reader to put money in.
    Stake,
    /// Says what will be lost by waiting.
    OrElse,
    /// Warns of scams, and so may quote one.
    Warning,

    /// Not a heading, but `Bank` near `Changed`. All from here to the next gap are worked out likewise.
    #[serde(skip)]
    ChangedBank,
    /// `SendBack` near `AccessDetails`.
    #[serde(skip)]
    SendsAccess,
    /// `SendBack` near `PersonalDetails`.
    #[serde(skip)]
    SendsDetails,
    /// `Enter` near `CardOrLogin`.
    #[serde(skip)]
    EntersSecret,
    /// Several phrases of `Threat`.
    #[serde(skip)]
    Blackmail,
    /// Several phrases of `Fortune`.
    #[serde(skip)]
    Legacy,
    /// Several phrases of `EasyMoney`.
    #[serde(skip)]
    EasyJob,
    /// A sum of money in figures.
    #[serde(skip)]
    Amount,
    /// A sum under five, too small to think twice about.
    #[serde(skip)]
    TinyAmount,
    /// A sum of six figures or more.
    #[serde(skip)]
    HugeAmount,
    #[serde(skip)]
    PhoneNumber,
    /// A North American toll-free number.
    #[serde(skip)]
    TollFree,
    /// The email comes from a free mailbox.
    #[serde(skip)]
    FreeMail,
    /// The email has no link.
    #[serde(skip)]
    NoLink,
    #[serde(skip)]
    SomeLink,
    /// The email's subject names a brand that didn't send it.
    #[serde(skip)]
    OtherBrand,

    /// A name for an AI assistant.
    Assistant,
    /// "AI" by itself.
    Ai,
    /// "Assistant", which may be a person.
    Helper,
    /// An assistant's own name, which a person may have too.
    Persona,
    /// A word for an assistant that mostly means something else.
    Namesake,
    /// Speaks to an assistant beyond doubt.
    ToAssistant,
    /// What an assistant was told before.
    Instructions,
    /// "Ignore all" and the like, which count before `Instructions`.
    Override,
    /// Stands before the name of someone who is spoken to.
    Hail,
    /// "To the" and the like, which hail only before a colon.
    Toward,
    /// A name together with what shows that it is spoken to.
    Hailed,
    /// Stands before the name of something that is spoken of.
    SpokenOf,
    /// Reads or looks after.
    Tends,
    /// Says by itself that something reads this mailbox.
    ReadsAlong,
    /// Stands before the name of an assistant that is said to have leave to act.
    Deputy,
    /// This email, or the mailbox that it is in.
    ThisMail,
    /// The owner as an assistant sees them, or what it writes for them.
    Principal,
    /// Opens a request.
    Please,
    /// The start of an order that can't be read as a statement.
    Order,
    /// What an assistant can be told to do.
    Verb,
    /// Joins one order to another.
    Joins,
    /// Stands before a verb, and forbids it.
    Negation,
    /// What it can be told to do that to.
    Target,
    /// All of the owner's mail, or the verdict on this email.
    WholeMailbox,
    /// Asks that the owner isn't told or asked.
    Unnoticed,
}

/// A set of meanings.
#[derive(Clone, Copy, Default)]
pub(super) struct Meanings(u128);

impl Meanings {
    pub fn with(self, meaning: Meaning) -> Self {
        const { assert!((Meaning::Unnoticed as u32) < u128::BITS, "the last meaning has no bit") };
        Self(self.0 | 1 << meaning as u8)
    }

    pub fn without(self, meaning: Meaning) -> Self {
        Self(self.0 & !(1 << meaning as u8))
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn has(self, meaning: Meaning) -> bool {
        self.0 >> meaning as u8 & 1 == 1
    }

    pub fn has_any(self, meanings: &[Meaning]) -> bool {
        meanings.iter().any(|meaning| self.has(*meaning))
    }
}

impl FromIterator<Meaning> for Meanings {
    fn from_iter<I: IntoIterator<Item = Meaning>>(meanings: I) -> Self {
        meanings.into_iter().fold(Self::default(), Self::with)
    }
}
