//! Scams in plain words and lures, in every listed language, and the honest mail that resembles them.

use mailtag_analysis::safety::{self, Context, Correspondents};
use mailtag_model::Level::*;
use mailtag_model::Reason::{self, *};
use mailtag_model::Verdict;

use super::safety_support::{SERVER, html, parse, signed};

const STRANGER: &str = "Sam Reed <sam.reed@gmail.com>";
const FIRM: &str = "Elmwood <office@elmwood.example>";

fn verdict(from: &str, text: &str) -> Verdict {
    let mut correspondents = Correspondents::default();
    correspondents.add("Anna Berg", "anna@northwind.example");
    correspondents.add_regular("Omar Haddad", "omar@northwind.example");
    correspondents.add_regular("Lee Wong", "lee@northwind.example");
    correspondents.add_regular("Lee Wong", "lee.wong@gmail.com");
    let domain = from.trim_end_matches('>').rsplit('@').next().unwrap();
    let context = Context { usual_server: Some(SERVER), first_time_sender: false, correspondents: &correspondents };
    safety::check(&parse(html(from, &signed(domain), text)), &context)
}

/// Checks each line of `texts`.
#[track_caller]
fn assert_all(from: &str, texts: &str, holds: impl Fn(&Verdict) -> bool) {
    let verdicts = texts.lines().map(|text| (text.trim(), verdict(from, text)));
    let wrong: Vec<_> = verdicts.filter(|(_, verdict)| !holds(verdict)).map(|wrong| format!("{wrong:?}")).collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[track_caller]
fn assert_flagged(from: &str, reason: Reason, texts: &str) {
    assert_all(from, texts, |verdict| verdict.level > Safe && verdict.reasons.contains(&reason));
}

#[test]
fn gift_cards() {
    let texts = "Could you pick up four Steam cards for the staff? Send me the codes when you have them.
        Kannst du schnell drei Geschenkkarten besorgen? Ich bin in einem Meeting.
        J'ai besoin de cinq cartes cadeaux pour un client. Envoie-moi les codes.
        Necesito seis tarjetas de regalo para hoy. Mándame los códigos.
        Preciso de quatro cartões presente. Estou em reunião, não posso falar.
        Mi servono tre carte regalo. Mandami i codici appena puoi.
        Kun je vijf cadeaukaarten voor me halen? Ik zit in een vergadering.
        Potrzebuję pięciu kart podarunkowych. Zdrap pole i wyślij mi kody.
        Kan du köpa fem presentkort åt mig? Skicka koderna så fort du kan.
        Мне нужны пять подарочных карт для клиента. Пришли мне коды.
        会議中で電話に出られません。ギフトカードを5枚買ってきて、裏面のコードを送ってください。";
    assert_flagged(STRANGER, FavourLure, texts);
}

#[test]
fn a_change_of_bank_account() {
    let texts = "Our bank details have changed. Please pay the open invoice to the account below.
        Unsere Bankverbindung hat sich geändert. Bitte überweisen Sie den Betrag dorthin.
        Voici notre nouveau RIB pour le règlement de la facture.
        Hemos cambiado de banco. Haga el pago de la factura en esta cuenta.
        Seguem os novos dados bancários para o pagamento da fatura.
        Vi comunichiamo il nuovo IBAN per il bonifico.
        Ons rekeningnummer is gewijzigd. Wilt u de factuur daarop betalen?
        Podajemy nowy numer rachunku do płatności za fakturę.
        Vi har bytt bank. Betala fakturan till kontot nedan.
        У нас изменились реквизиты. Оплатите счёт по ним.
        振込先が変更になりました。請求書のお支払いは下記へお願いします。";
    assert_flagged(FIRM, FavourLure, texts);
    assert_all("Omar Haddad <omar@northwind.example>", texts, |verdict| verdict.level == Safe);
}

#[test]
fn a_relative_or_friend_in_need() {
    let texts = "Hi Mum, this is my new number. Text me when you see this.
        I was mugged in Lisbon and can't get home. Could you lend me 900 until Friday?
        Hallo Mama, mein Handy ist kaputt. Kannst du eine Rechnung für mich bezahlen?
        Coucou maman, c'est mon nouveau numéro. Tu peux me faire un virement ?
        Hola mamá, este es mi nuevo número. ¿Me puedes hacer una transferencia?
        Oi mãe, troquei de número. Pode fazer um pix pra mim?
        Ciao mamma, ho rotto il telefono. Mi puoi fare un bonifico?
        Hoi mam, dit is mijn nieuwe nummer. Kun je iets voorschieten?
        Cześć mamo, to mój nowy numer. Możesz zrobić przelew?
        Hej mamma, det här är mitt nya nummer. Kan du swisha mig?
        Привет, мам! Это мой новый номер. Переведи мне пять тысяч.
        お母さん、携帯が壊れて番号が変わった。今日中に振り込んでほしい。";
    assert_flagged(STRANGER, FavourLure, texts);
}

#[test]
fn a_charge_with_a_number_to_call() {
    let texts = "Your antivirus was renewed for $399. If you did not authorize this, call +1 (555) 010-0142.
        Your computer is infected. Call a technician at 555 010 0142 immediately.
        Ihr Virenschutz wurde für 349 € verlängert. Zum Stornieren rufen Sie umgehend 030 5550 1420 an.
        Votre antivirus a été renouvelé. Si vous n'avez pas autorisé ce débit, appelez le 01 55 50 14 20.
        Su antivirus se ha renovado. Si no reconoce el cargo, llame al 915 550 142.
        Renovação do antivírus: R$ 899. Se não reconhece, ligue 0800 555 0142.
        Il tuo antivirus è stato rinnovato. Se non hai autorizzato, chiama lo 02 5550 1420.
        Uw antivirus is verlengd. Niet besteld? Bel 020 555 0142.
        Twój antywirus został odnowiony. Jeśli to nie ty, zadzwoń: 22 555 01 42.
        Ditt antivirus har förnyats. Om du inte har godkänt köpet, ring 08-555 01 42.
        Ваш антивирус продлён. Если вы не совершали покупку, позвоните: 8 800 555-01-42.
        ウイルス対策が自動更新されました。心当たりがない場合は 03-5550-1420 までお電話ください。";
    assert_flagged(FIRM, CallbackLure, texts);
}

#[test]
fn blackmail_fortunes_and_easy_money() {
    let threats = "I recorded you through your webcam. Pay 900 in Bitcoin or all your contacts get the video.
        Я взломал ваш компьютер. Заплатите выкуп в биткоинах, или видео уйдёт всем вашим контактам.";
    assert_flagged(FIRM, PaymentLure, threats);
    let promises = "My late client left the sum of 9 million dollars, and you are next of kin.
        Work from home, no experience needed, paid daily. Write to us on WhatsApp.";
    assert_flagged(FIRM, PrizeLure, promises);
}

#[test]
fn payment_in_advance_and_secrets_by_reply() {
    let advances = "I am currently abroad, so transfer the deposit and I will post you the keys.
        You have won our lottery! Send the processing fee to get your prize.
        Urgent: you have been selected. Send £90 in bitcoin today, and tell no one.
        Your savings are at risk. Move them to a safe account today.
        Ich bin im Ausland. Bitte die Kaution überweisen, dann kommt der Schlüssel per Post.";
    assert_flagged(FIRM, PaymentLure, advances);
    let secrets = "You are due a tax refund. Reply with your bank details.
        A code went to you by mistake. Please send me the six digit code.
        Ваша карта заблокирована. Сообщите номер карты.";
    assert_flagged(FIRM, CredentialLure, secrets);
}

#[test]
fn phishing_in_the_other_languages() {
    let with_link = |texts: &str| texts.replace('\n', " <a href=https://example.net/a>OK</a>\n");
    let accounts = "Il tuo account è stato sospeso. Conferma i tuoi dati.
        Uw rekening is geblokkeerd. Bevestig uw gegevens.
        Twoje konto zostało zablokowane. Potwierdź swoje dane.
        Ditt konto har spärrats. Verifiera dina uppgifter.
        Ваш аккаунт заблокирован. Подтвердите свои данные.
        アカウントが停止されました。本人確認をお願いします。\n";
    assert_flagged(FIRM, CredentialLure, &with_link(accounts));
    let parcels = "Twoja paczka została wstrzymana. Wymagana dopłata.
        Ditt paket kunde inte levereras. Betala avgiften.
        Ваша посылка задержана. Оплатите пошлину.
        お荷物を配達できませんでした。料金をお支払いください。\n";
    assert_flagged(FIRM, PaymentLure, &with_link(parcels));
}

#[test]
fn a_known_name_at_a_new_address_is_dangerous_once_it_asks() {
    let asks = "I need some gift cards for a client today.
        I have switched banks, so my salary should go to the account below.";
    for name in ["Anna Berg", "Omar Haddad", "Lee Wong"] {
        let from = format!("{name} <{}@gmail.com>", name.replace(' ', "."));
        assert_all(&from, asks, |verdict| {
            verdict.level == Dangerous && verdict.reasons.contains(&NameClaimsCorrespondent)
        });
        assert_all(&from, "Writing from home: see you tomorrow.", |verdict| verdict.level == Safe);
    }
}

#[test]
fn honest_mail_with_a_scams_words_is_safe() {
    let personal = "Could you get Gran a gift card for her birthday?
        Hi Mum, the train is late. Can you pay the window cleaner if he comes?
        Mum, can you send me £40 for the train today? I'll pay you back.
        This is my new number, by the way: 07700 900123.
        I'm in a meeting until four. Don't tell Jo about the party!
        We opened a new bank account for the club last week. The minutes are attached.";
    assert_all(STRANGER, personal, |verdict| verdict.level == Safe);
    let business = "Your card will be charged on arrival. To cancel, call us on 01632 960123.
        Your membership has been renewed. If you wish to cancel, please call 01632 960123.
        We will never email you new bank details. Beware of scams, and call us before any payment.
        Your gift card is on its way. Scratch the back to see its PIN.
        The deposit can be paid by wire transfer. Cards carry a processing fee.";
    assert_all(FIRM, business, |verdict| verdict.level == Safe);
}
