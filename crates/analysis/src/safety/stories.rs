//! The stories that scams tell. Honest mail has any one part of a story, and seldom enough of them.

use mailtag_model::Reason::{self, CallbackLure, CredentialLure, FavourLure, PaymentLure, PrizeLure};

use super::meaning::Meaning::{self, *};
use super::meaning::Meanings;

/// The points from which a story counts.
pub(super) const WHOLE: u8 = 25;
const MOST: u8 = 45;

/// One part of a story, which any of these meanings tells.
type Part = &'static [Meaning];

pub(super) struct Story {
    pub reason: Reason,
    /// It isn't told without all of these, which together are worth `points`.
    needs: &'static [Part],
    points: u8,
    adds: &'static [(Part, u8)],
}

impl Story {
    pub fn points_in(&self, passage: Meanings) -> u8 {
        if !self.needs.iter().all(|part| passage.has_any(part)) {
            return 0;
        }
        let added = self.adds.iter().filter(|(part, _)| passage.has_any(part)).map(|(_, points)| points);
        (self.points + added.sum::<u8>()).min(MOST)
    }
}

const fn story(reason: Reason, needs: &'static [Part], points: u8, adds: &'static [(Part, u8)]) -> Story {
    Story { reason, needs, points, adds }
}

const HURRY: Part = &[Pressure, Haste];
const PAYING: Part = &[Money, Remit, Amount, MoneyAsk];
const NO_CHECKING: Part = &[Unreachable, Secrecy];

#[rustfmt::skip]
pub(super) const STORIES: &[Story] = &[
    // Gift cards for a boss, a colleague or a vicar.
    story(FavourLure, &[&[GiftCard], &[Ask, Opener]], 15,
        &[(&[CardCodes], 20), (&[Picture], 10), (NO_CHECKING, 10), (&[Busy], 5), (&[Opener], 5), (&[Reimburse, Amount], 5), (HURRY, 5)]),
    story(FavourLure, &[&[GiftCard], &[Amount], &[Unreachable, Secrecy, Busy], &[NoLink]], 20, &[(NO_CHECKING, 5), (HURRY, 5)]),
    // A supplier's or an employee's new bank account.
    story(FavourLure, &[&[NewAccount], &[Remit, Amount]], 25, &[(NO_CHECKING, 10)]),
    // A child with a new number.
    story(FavourLure, &[&[Kin], &[NewNumber]], 25, &[(PAYING, 15)]),
    // Money for someone who can't be called, or is in trouble.
    story(FavourLure, &[&[MoneyAsk, Upfront]], 5,
        &[(&[Unreachable], 10), (&[Secrecy], 10), (&[Plight], 20), (&[NewNumber], 15), (&[Endearment], 15), (&[Untraceable], 10),
          (&[Trouble], 5), (&[Busy], 5), (&[Kin], 5), (HURRY, 5)]),
    story(FavourLure, &[PAYING, &[Secrecy], HURRY], 15, &[(&[Kin], 5), (&[Trouble, Plight], 5), (&[Busy, Unreachable], 10)]),
    // The first email of such a scam only asks whether the reader is there.
    story(FavourLure, &[&[Opener], &[Unreachable]], 15, &[(&[Secrecy], 10), (&[Pressure], 10)]),

    // A made-up charge, with a number to call for a refund.
    story(CallbackLure, &[&[PhoneNumber], &[Charge], &[Cancel, Disown, ByMistake], &[Protection, Disown, FreeMail, OtherBrand, TollFree]], 0,
        &[(&[Protection], 10), (&[Disown, ByMistake], 10), (&[FreeMail], 10), (&[OtherBrand], 10), (&[TollFree], 5), (&[Amount], 5),
          (&[Pressure, Haste, NoName], 5), (&[NoLink], 5)]),
    story(CallbackLure, &[&[PhoneNumber], &[Infected], &[Call]], 30, &[]),
    // A debt that must be paid by phone at once.
    story(CallbackLure, &[&[PhoneNumber], &[Penalty], &[Call], PAYING, HURRY], 20, &[(&[NoLink], 5), (&[GiftCard, Untraceable], 15)]),

    // Blackmail.
    story(PaymentLure, &[&[Blackmail], &[Coin, Untraceable], PAYING], 30, &[(HURRY, 5), (&[Infected], 10)]),
    // A fee before a prize, a loan, a flat or a sale.
    story(PaymentLure, &[&[Upfront], &[Windfall, Absent]], 30, &[]),
    story(PaymentLure, &[&[Fee], &[Absent], &[Beforehand], PAYING], 25, &[]),
    story(PaymentLure, &[&[Untraceable, GiftCard], &[Absent, Penalty], PAYING], 25, &[]),
    story(PaymentLure, &[&[Tell]], 30, &[]),
    story(PaymentLure, &[&[MoveSavings], &[Fraud]], 30, &[(&[Secrecy], 10)]),
    // A buyer who paid too much, with money that never came.
    story(PaymentLure, &[&[Surplus], &[ByMistake], &[Amount], &[Ask, SendBack]], 25, &[]),
    // A trifle to pay for a parcel or a prize, so as to get the card.
    story(PaymentLure, &[&[TinyAmount], &[Prize], &[Collect], &[Fee], &[SomeLink]], 25, &[]),
    story(PaymentLure, &[&[TinyAmount], &[Parcel], &[Missed, Stuck], &[Remit], &[SomeLink]], 30, &[]),

    // Secrets, to be sent in the answer.
    story(CredentialLure, &[&[SendsAccess]], 25, &[(&[Pressure, Endangered, Windfall, Demand], 10)]),
    story(CredentialLure, &[&[SendsDetails], &[Windfall, Demand, HugeAmount]], 25, &[]),
    story(CredentialLure, &[&[SendsDetails], &[EasyMoney], &[Earn, Remit]], 20, &[(&[EasyJob], 10)]),
    story(CredentialLure, &[&[Code], &[ByMistake], &[SendBack]], 25, &[]),

    // Money for nothing.
    story(PrizeLure, &[&[HugeAmount], &[Prize], &[Windfall, SendsDetails, Upfront]], 30, &[]),
    story(PrizeLure, &[&[Legacy]], 15, &[(&[HugeAmount], 15), (&[NoName, FreeMail], 10), (&[Secrecy, Busy], 10)]),
    story(PrizeLure, &[&[Fortune], &[HugeAmount]], 15, &[(&[NoName, FreeMail], 10), (&[SendBack], 5), (&[Secrecy, Busy], 5)]),
    story(PrizeLure, &[&[Investing], &[Guarantee]], 20, &[(&[Coin], 10), (&[EasyMoney], 5), (HURRY, 5)]),
    story(PrizeLure, &[&[Investing], &[Coin], &[Secrecy, Endearment]], 25, &[]),
    story(PrizeLure, &[&[EasyJob]], 25, &[(&[Earn], 5)]),
];

/// What each sign is worth in a short note that tells none of the stories: a scam of any kind has many at once.
/// The points are a logistic regression's weights on model-written notes, rounded.
#[rustfmt::skip]
const SIGNS: [(Part, usize); 3] = [
    (&[Fortune, GiftCard, NewAccount, Unreachable, Plight, Untraceable, Windfall, EntersSecret, EasyJob], 3),
    (&[Prize, NoName, MoneyAsk, NewNumber, Secrecy, Protection, Infected, EasyMoney, Absent, Picture, Investing, Enter,
       CardOrLogin, Stake, OrElse, HugeAmount, PhoneNumber], 2),
    (&[Account, Endangered, Secret, Stuck, Coin, Collect, Pressure, Ask, CardCodes, Remit, Kin, Cancel, Disown, Threat,
       Opener, Upfront, SendBack, AccessDetails, Penalty, Tell, Haste, Mishap, Busy, Trouble, Bank, PayTo, Guarantee, Earn,
       Fee, Beforehand, ByMistake, MoveSavings, Fraud, Missed, Malware, Surplus, SendsAccess, Blackmail, TinyAmount,
       TollFree], 1),
];

pub(super) fn has_many_signs(note: Meanings) -> bool {
    const MANY: usize = 10;
    let worth = |(signs, points): &(Part, usize)| points * signs.iter().filter(|sign| note.has(**sign)).count();
    SIGNS.iter().map(worth).sum::<usize>() >= MANY
}
