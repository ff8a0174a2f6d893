//! The sorter, from the bytes of an email to its category.

use std::path::PathBuf;

use mail_parser::mailbox::mbox::MessageIterator;
use mailtag_analysis::message::{Message, parse};
use mailtag_analysis::sort::{Class, DEFAULT_CATEGORIES, Example, ExampleKind, FeatureKey, Features, Sorter};

const BULK: &str = "List-Unsubscribe: <https://lists.example/u>\nPrecedence: bulk\n";
const BULK_CATEGORIES: [&str; 3] = ["Newsletters", "Promotions", "Social"];
const SHOP: &str = "Kettle & Co <hello@kettle.example>";

/// One owner's categories and examples.
struct Owner {
    key: FeatureKey,
    classes: Vec<Class>,
    examples: Vec<Example>,
}

impl Owner {
    fn new() -> Self {
        let mut owner = Self { key: FeatureKey::new([7; 32]), classes: Vec::new(), examples: Vec::new() };
        for (name, description) in DEFAULT_CATEGORIES {
            owner.create(name, description).starter = Some(name.to_owned());
        }
        owner
    }

    fn create(&mut self, name: &str, description: &str) -> &mut Class {
        let id = self.classes.last().map_or(1, |class| class.id + 1);
        self.classes.push(Class { id, name: name.to_owned(), description: description.to_owned(), starter: None });
        self.class(name)
    }

    fn class(&mut self, name: &str) -> &mut Class {
        self.classes.iter_mut().find(|class| class.name == name).unwrap()
    }

    fn delete(&mut self, name: &str) {
        self.classes.retain(|class| class.name != name);
    }

    fn teach(&mut self, kind: ExampleKind, message: &Message, name: &str) {
        let class = self.class(name).id;
        self.examples.push(Example { class, features: Features::of(message, &self.key), kind });
    }

    fn correct(&mut self, message: &Message, name: &str) {
        self.teach(ExampleKind::Correction, message, name);
    }

    fn sorter(&self) -> Sorter {
        Sorter::train(&self.key, &self.classes, &self.examples)
    }

    fn sort<'a>(&self, messages: impl IntoIterator<Item = &'a Message>) -> Vec<&str> {
        let sorter = self.sorter();
        let stored = |message| Features::from_bytes(&Features::of(message, &self.key).to_bytes());
        let name = |id| self.classes.iter().find(|class| Some(class.id) == id).unwrap().name.as_str();
        messages.into_iter().map(|message| name(sorter.sort(&stored(message)))).collect()
    }
}

fn read(bytes: &[u8]) -> Message {
    parse(bytes, bytes.len() as u64)
}

fn mail(from: &str, headers: &str, subject: &str, text: &str) -> Message {
    let head = format!("From: {from}\nTo: owner@example.com\nSubject: {subject}\n{headers}");
    read(format!("{head}Content-Type: text/plain; charset=utf-8\n\n{text}").as_bytes())
}

fn data(path: &str) -> Vec<u8> {
    std::fs::read(PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../tests/data").join(path)).unwrap()
}

fn modern(category: &str) -> Vec<Message> {
    MessageIterator::new(&data(&format!("modern/{category}.mbox"))[..])
        .map(|one| read(one.unwrap().contents()))
        .collect()
}

fn all_modern() -> Vec<Message> {
    DEFAULT_CATEGORIES.iter().flat_map(|(name, _)| modern(name)).collect()
}

fn adverts() -> [Message; 3] {
    [
        ("Spring sale: 30% off teapots", "Shop now and save on the whole collection. Offer ends Sunday."),
        ("Last chance for free shipping", "Our best deals on mugs, today only. Use code BREW at checkout."),
        ("New arrivals you'll love", "Discover our exclusive blends, now with a free gift."),
    ]
    .map(|(subject, text)| mail(SHOP, BULK, subject, text))
}

fn receipt() -> Message {
    mail(SHOP, BULK, "Your order 7731 is confirmed", "1 x teapot. Subtotal £24, VAT £4.80, total £28.80. Paid by card.")
}

fn access_mail() -> Vec<Message> {
    let mut all = Vec::from(
        [
            ("Your sign-in code", "Use 904112 to continue. Summer sale: 20% off, shop now, free shipping!"),
            ("318204 is your Kettle code", "Happy brewing."),
            ("Here you go", "Enter the code 77 31 or 550183 to log in."),
            ("Forgot something?", "Tap below to pick a new password. Then see our new arrivals and deals."),
            ("Was this you?", "Someone signed in from Oslo. If it wasn't you, tell us."),
            ("Setze dein Passwort zurück", "Hier entlang. Entdecke auch unsere Angebote mit 20 % Rabatt."),
            ("Sign in to The Weekly", "Tap the link below. It will expire in 24 hours."),
            ("Verify login from new location", "It looks like someone tried to log into your account."),
            ("Ihre Anfrage", "Sie möchten Ihr Kennwort neu vergeben? Der Link gilt heute. Jetzt 20 % Rabatt sichern."),
            ("Recupera tu cuenta", "Vuelve a ver las publicaciones de tus amigos con este enlace."),
            ("Dein Code", "Gib 662190 ein, um dich anzumelden."),
            ("Mot de passe oublié ?", "Ce lien est valable une heure. Profitez aussi des soldes."),
            ("Votre code", "Saisissez 204918 pour vous connecter."),
            ("RESTABLECE TU CONTRASEÑA", "Pulsa el botón. Aprovecha nuestras ofertas."),
            ("Ya casi está", "Tu código es 481516. No lo compartas."),
        ]
        .map(|(subject, text)| mail(SHOP, BULK, subject, text)),
    );
    all.push(read(&data("awkward/real-reset.eml")));
    all
}

fn assert_all_in(sorted: &[&str], allowed: &[&str]) {
    assert!(sorted.iter().all(|name| allowed.contains(name)), "{sorted:?}");
}

#[test]
fn default_categories_sort_modern_mail() {
    let owner = Owner::new();
    let (mut right, mut total) = (0, 0);
    for (name, _) in DEFAULT_CATEGORIES {
        let sorted = owner.sort(&modern(name));
        right += sorted.iter().filter(|sorted| **sorted == name).count();
        total += sorted.len();
        assert!(name != "Security" || sorted.iter().all(|name| !BULK_CATEGORIES.contains(name)), "{sorted:?}");
    }
    assert!(total >= 200 && right * 100 >= total * 85, "{right} of {total}");
}

#[test]
fn codes_and_resets_go_to_security_despite_bulk_headers() {
    assert_all_in(&Owner::new().sort(&access_mail()), &["Security"]);
}

#[test]
fn bank_alerts_go_to_finance_or_security_despite_bulk_headers() {
    let alerts = [
        ("Low balance", "You have $12 left. Earn bonus points and cashback with our exclusive offer!"),
        ("Umsatzbenachrichtigung", "Ihre Karte wurde belastet. Jetzt Prämie sichern!"),
        ("Opération inhabituelle", "Un paiement de 900 € attend votre accord."),
        ("Aviso", "Hay un cargo en tu tarjeta de 300 €."),
    ];
    let alerts = alerts.map(|(subject, text)| mail("North <news@north.example>", BULK, subject, text));
    assert_all_in(&Owner::new().sort(&alerts), &["Finance", "Security"]);
}

#[test]
fn a_voucher_code_is_no_sign_in_code() {
    let voucher = mail(SHOP, BULK, "15% off for you", "Enter your code 558210 at checkout. Log in to shop the sale.");
    assert_eq!(Owner::new().sort([&voucher]), ["Promotions"]);
}

#[test]
fn codes_stay_out_of_bulk_categories_without_security() {
    let mut owner = Owner::new();
    adverts().iter().for_each(|advert| owner.correct(advert, "Promotions"));
    assert_all_in(&owner.sort(&access_mail()), &["Security"]);
    owner.delete("Security");
    assert_all_in(&owner.sort(&access_mail()), &["Finance"]);
    owner.delete("Finance");
    assert_all_in(&owner.sort(&access_mail()), &["Personal", "Work"]);
    owner.create("Logins", "Passwords and verification codes");
    assert_all_in(&owner.sort(&access_mail()), &["Logins"]);
}

#[test]
fn the_owner_can_move_one_senders_codes() {
    let mut owner = Owner::new();
    let code = |from, code| mail(from, "", "Your verification code", &format!("Enter {code} to sign in."));
    owner.correct(&code("Portal <id@firm.example>", 113355), "Work");
    assert_eq!(owner.sort(&[code("Portal <id@firm.example>", 224466), code(SHOP, 224466)]), ["Work", "Security"]);
}

#[test]
fn a_newsletter_mistaken_for_an_alert_can_be_corrected_without_freeing_real_ones() {
    let mut owner = Owner::new();
    owner.correct(
        &mail(SHOP, BULK, "Why a password reset is like tea", "This week's essay, and three recipes."),
        "Newsletters",
    );
    assert_all_in(&owner.sort(&access_mail()), &["Security"]);
}

#[test]
fn one_correction_counts_for_the_senders_next_email_and_no_other_kind() {
    let [first, second, third] = adverts();
    let other_shop = mail("Sock Barn <hi@socks.example>", BULK, "Sale: 40% off", "Shop now. The offer ends tonight.");
    for target in ["Newsletters", "Work", "Receipts", "Tea"] {
        let mut owner = Owner::new();
        owner.create("Tea", "");
        owner.correct(&first, target);
        assert_eq!(owner.sort([&second, &third, &receipt(), &other_shop]), [target, target, "Receipts", "Promotions"]);
    }
}

#[test]
fn many_corrections_of_one_kind_leave_the_senders_other_kinds() {
    let mut owner = Owner::new();
    adverts().iter().cycle().take(30).for_each(|advert| owner.correct(advert, "Newsletters"));
    assert_eq!(owner.sort([&receipt()]), ["Receipts"]);

    let mut owner = Owner::new();
    owner.correct(&receipt(), "Work");
    assert_all_in(&owner.sort(&adverts()), &["Promotions"]);
}

#[test]
fn a_correction_counts_for_a_list_whoever_writes() {
    let list = "List-Id: <bees.lists.example>\nList-Post: <mailto:bees@lists.example>\n";
    let mut owner = Owner::new();
    owner.correct(&mail("Ann Roe <ann@one.example>", list, "Swarm in May", "Has anyone a spare hive?"), "Social");
    assert_eq!(owner.sort([&mail("Bo Lim <bo@two.example>", list, "Mites", "What do you all use?")]), ["Social"]);
}

#[test]
fn the_latest_correction_wins() {
    let [first, second, third] = adverts();
    let mut owner = Owner::new();
    (0..5).for_each(|_| owner.correct(&first, "Newsletters"));
    owner.correct(&second, "Personal");
    assert_eq!(owner.sort([&third]), ["Personal"]);
}

#[test]
fn a_new_category_works_from_its_description_and_takes_little_else() {
    let school = [
        ("Oakfield <office@oakfield.example>", "Parents' evening bookings", "Choose a time to see each teacher."),
        ("Mrs Ahmed <ahmed@oakfield.example>", "Spelling", "Sam has not handed in his homework."),
        (
            "Oakfield <office@oakfield.example>",
            "Museum trip",
            "Dear parents, pupils need a packed lunch. Back at school by 3.",
        ),
        ("Grundschule <buero@gs.example>", "Elternabend", "Liebe Eltern, die Lehrerin stellt den Plan vor."),
    ];
    let mut owner = Owner::new();
    owner.create("Kids' school", "teachers, parents' evenings, homework");
    assert_all_in(&owner.sort(&school.map(|(from, subject, text)| mail(from, "", subject, text))), &["Kids' school"]);
    let others = all_modern();
    let taken = owner.sort(&others).into_iter().filter(|name| *name == "Kids' school").count();
    assert!(taken * 100 <= others.len() * 3, "{taken}");
}

#[test]
fn a_description_needs_no_built_in_topic_and_can_exclude() {
    let hives = mail("Ann Roe <ann@one.example>", "", "Hives", "The apiary inspection went well, plenty of honey.");
    let mut owner = Owner::new();
    owner.create("Beekeeping", "Hives, the apiary and swarms, but not orders or teapots");
    assert_eq!(owner.sort([&hives, &receipt(), &adverts()[0]]), ["Beekeeping", "Receipts", "Promotions"]);
}

#[test]
fn an_edited_default_counts_and_a_renamed_one_keeps_working() {
    let choir = mail("Pat Lowe <pat@gmail.com>", "", "Choir rehearsal on Saturday", "See you there, bring cake!");
    let mut owner = Owner::new();
    assert_eq!(owner.sort([&choir]), ["Personal"]);
    owner.class("Social").description += ", and my choir's rehearsals";
    owner.class("Receipts").name = "Belege".to_owned();
    assert_eq!(owner.sort([&choir, &receipt()]), ["Social", "Belege"]);
}

#[test]
fn a_filed_folder_is_learned_and_takes_little_else() {
    let note = |from: &str, subject: &str| mail(from, "", subject, "The Heron turbine survey needs the mast data.");
    let mut owner = Owner::new();
    owner.create("H-12", "");
    for week in 0..20 {
        let filed = note(&format!("engineer{}@firm.example", week % 4), &format!("Heron site, week {week}"));
        owner.teach(ExampleKind::Filed, &filed, "H-12");
    }
    assert_eq!(owner.sort([&note("new@other.example", "Mast data")]), ["H-12"]);
    let others = all_modern();
    let taken = owner.sort(&others).into_iter().filter(|name| *name == "H-12").count();
    assert!(taken * 100 <= others.len() * 3, "{taken}");
}

#[test]
fn features_are_small_keyed_and_without_order() {
    let mut random = fastrand::Rng::with_seed(1);
    let noise: String = (0..30_000).map(|_| if random.u8(..5) == 0 { ' ' } else { random.lowercase() }).collect();
    let of = |text: &str, key| Features::of(&mail(SHOP, "", "Hi", text), &FeatureKey::new([key; 32])).to_bytes();
    assert!((1000..=1024).contains(&of(&noise, 1).len()));
    assert_eq!(of("walrus meets quince", 1), of("quince meets walrus", 1));
    let (ours, theirs) = (of(&noise, 1), of(&noise, 2));
    assert!(ours[1..].chunks(4).all(|feature| theirs[1..].chunks(4).all(|other| other != feature)));
}

#[test]
fn any_text_and_any_stored_bytes_get_a_category() {
    let mut owner = Owner::new();
    owner.create("%", "\u{301} 日本語 not");
    owner.correct(&receipt(), "%");
    let sorter = owner.sorter();
    let mut random = fastrand::Rng::with_seed(2);
    let pieces = ["é", "ß", "語", " ", "https://", "code 123456 ", "\u{301}", "ﷺ", " all rights reserved", "я", "re: "];
    for _ in 0..200 {
        let text: String = (0..random.usize(..900)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        let bytes: Vec<u8> = [1].into_iter().chain((0..random.usize(..2000)).map(|_| random.u8(..))).collect();
        assert!(sorter.sort(&Features::of(&mail(SHOP, "", &text, &text), &owner.key)).is_some());
        assert!(sorter.sort(&Features::from_bytes(&bytes)).is_some());
    }
    assert_eq!(Features::from_bytes(&[9, 1, 2, 3, 4]), Features::default());
    assert_eq!(Sorter::train(&owner.key, &[], &owner.examples).sort(&Features::default()), None);
}

#[test]
fn an_explanation_names_the_owners_words_only_when_the_email_is_at_hand() {
    let note = |from| mail(from, "", "Quokka census", "Quokka numbers are up on the island.");
    let mut owner = Owner::new();
    let field = owner.create("Field", "").id;
    owner.teach(ExampleKind::Filed, &note("ann@one.example"), "Field");
    let message = note("bo@two.example");
    let features = Features::of(&message, &owner.key);
    let sorter = owner.sorter();
    let (named, grouped) = (sorter.explain(&features, Some(&message)), sorter.explain(&features, None));
    assert_eq!(named.classes[0].class, field);
    assert_eq!(named.evidence[0].text, "the word \"quokka\"");
    assert!(grouped.evidence[0].text.starts_with("other words"), "{grouped:?}");
    assert_eq!(owner.sorter().explain(&features, None), grouped);
    assert!(sorter.explain(&Features::of(&access_mail()[0], &owner.key), None).rule.unwrap().contains("sign-in code"));
}

#[test]
fn a_forwarded_email_is_sorted_by_what_it_forwards() {
    let forwards = [
        (
            "Fwd: Your booking",
            "For you, love xx\n\n---------- Forwarded message ---------\nFrom: Skyway <tickets@skyway.example>\n\
          Date: Mon, 2 Nov 2026\nSubject: Your booking\nTo: <mum@gmail.com>\n\nYour flight to Lisbon is confirmed. Check in online and get your boarding pass.",
        ),
        (
            "WG: Ihre Fahrkarte",
            "Hallo Schatz!\n\n> Von: Bahn <buchung@bahn.example>\n> Gesendet: Montag\n> Betreff: Ihre Fahrkarte\n>\n\
          > Vielen Dank für Ihre Buchung. Hinfahrt mit dem Zug von Köln nach Berlin, Abfahrt 9:48, Gleis 4.",
        ),
    ];
    let forwards = forwards.map(|(subject, text)| mail("Mum <mum@gmail.com>", "", subject, text));
    assert_all_in(&Owner::new().sort(&forwards), &["Travel"]);
}

#[test]
fn menus_and_banners_do_not_decide_the_category() {
    let entries = ["Sale", "New arrivals", "Deals", "Gifts", "Outlet", "Shop now", "Best sellers", "Offers"];
    let menu = entries.map(|entry| format!("<td><a href='https://kettle.example/'>{entry}</a>")).concat().repeat(40);
    let html = format!(
        "From: {SHOP}\nSubject: An update\n{BULK}Content-Type: text/html\n\n<p>View this email in your browser<table>{menu}</table>\
         <p>Your parcel has been dispatched, and the courier will deliver your order on Tuesday. Tracking number 551."
    );
    assert_eq!(Owner::new().sort([&read(html.as_bytes())]), ["Receipts"]);
}

#[test]
fn receipts_are_known_in_each_language() {
    let receipts = [
        ("Conferma del tuo ordine", "Grazie per l'acquisto. Totale pagato 28,80 €, IVA inclusa."),
        ("Seu pedido foi enviado", "A sua encomenda está a caminho. Acompanhe a entrega com o código de rastreio."),
        ("Je bestelling is verzonden", "Je pakket wordt morgen bezorgd tussen 10 en 12 uur."),
        ("Potwierdzenie zamówienia", "Dziękujemy za zakupy. Do zapłaty razem 128,80 zł. Paragon w załączniku."),
        ("Tack för din beställning", "Här är ditt kvitto. Totalt 288 kr inklusive moms."),
        ("Ваш заказ оплачен", "Спасибо за покупку. Кассовый чек на сумму 2880 ₽."),
        ("ご注文ありがとうございます", "ご注文の商品を発送しました。合計 2,880円"),
    ];
    assert_all_in(&Owner::new().sort(&receipts.map(|(subject, text)| mail(SHOP, BULK, subject, text))), &["Receipts"]);
}

#[test]
fn markup_tells_the_kind_where_the_text_says_little() {
    let marked_up = |kind: &str| {
        let script = format!(
            r#"<script type="application/ld+json">{{"@context":"https://schema.org","@type":"{kind}"}}</script>"#
        );
        read(
            format!("From: {SHOP}\nSubject: All set\n{BULK}Content-Type: text/html\n\n{script}<p>Details inside.")
                .as_bytes(),
        )
    };
    assert_eq!(Owner::new().sort(&["LodgingReservation", "ParcelDelivery"].map(marked_up)), ["Travel", "Receipts"]);
}
