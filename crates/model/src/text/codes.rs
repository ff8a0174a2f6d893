//! Masks one-time codes. A token is masked when the line speaks of a code and the token is shaped like one.

use std::ops::Range;
use std::sync::LazyLock;

use aho_corasick::AhoCorasick;

// In these lists `_` stands for the edge of a word.
const SIGN_IN_WORDS: &str = "verif vérif weryfik _otp_ _totp_ _2fa_ _mfa_ _pin_ _tan_ _mtan_ passcode one_time \
    single_use two_factor two_step 2_step _sign_in _signin _log_in _login _logon authenticat authentif autentic \
    password passwort kennwort einmal anmeld mot_de_passe connexion _connecter contraseña inicio_de_sesi \
    iniciar_sesi _senha wachtwoord inlog engångs engangs hasło doğrulama şifre ověř _token_ security_code \
    sicherheitscode code_de_sécurité código_de_seguridad código_de_segurança пароль _входа_ 验证 驗證 校验码 动态码 \
    認証 確認コード 確認番号 ワンタイム 인증 xác_minh xác_thực التحقق אימות";
const CODE_WORDS: &str = "code_ _codes_ código codigo codice _codul_ _cod_ kod_ kode_ koden_ kodu kód koodi _код \
    _clave_ κωδικ 码 碼 コード 코드 _mã_ رمز _کد_ _كود_ קוד कोड รหัส _to_confirm _confirm_your";
const OTHER_CODE_WORDS: &str = "promo coupon discount voucher referral gutschein rabatt \
    aktionscode réduction remise descuento cupón cupom desconto sconto korting скидк 优惠 クーポン postal postcode \
    post_code _zip_ zipcode area_code error_code fehlercode status_code exit_code source_code code_review \
    dress_code tax_code sort_code barcode unicode product_code tracking_code booking_code buchungscode";
const OFFER_WORDS: &str = "_off_ _sale_ _save_ checkout shipping _spare _sparen_ soldes ahorra";
/// What stands before a number that is no secret.
const LABELS: &str = "invoice order ticket case ref reference receipt booking flight issue build ending postal zip \
    postcode promo coupon rechnung bestellung auftrag rechnungsnummer bestellnummer facture commande factura pedido \
    fatura fattura ordine factuur bestelling заказ заказа счёт";
const FILLERS: &str = "no nr n nº number nummer numéro número id in code";

#[derive(Clone, Copy, PartialEq)]
enum Cue {
    SignIn,
    Code,
    OtherCode,
    Offer,
}

static CUES: LazyLock<(AhoCorasick, Vec<Cue>)> = LazyLock::new(|| {
    let lists = [
        (SIGN_IN_WORDS, Cue::SignIn),
        (CODE_WORDS, Cue::Code),
        (OTHER_CODE_WORDS, Cue::OtherCode),
        (OFFER_WORDS, Cue::Offer),
    ];
    let (words, cues): (Vec<_>, Vec<_>) =
        lists.into_iter().flat_map(|(list, cue)| list.split_whitespace().map(move |word| (word, cue))).unzip();
    (AhoCorasick::new(words).expect("the word lists are small"), cues)
});

pub(super) fn mask(line: &str) -> String {
    let cues = cues_in(line);
    let (sign_in, code) = (cues.contains(&Cue::SignIn), cues.contains(&Cue::Code));
    if !sign_in && (!code || cues.contains(&Cue::OtherCode)) {
        return line.to_owned();
    }
    let is_offer = cues.contains(&Cue::Offer) || line.contains('%');
    let mut masked = String::with_capacity(line.len());
    let mut copied = 0;
    for token in tokens(line) {
        let (before, text, after) = (&line[..token.start], &line[token.clone()], &line[token.end..]);
        let announced = code && is_announced(before, after);
        let is_code =
            looks_like_code(text, announced) || (announced && is_letter_code(text) && (sign_in || text.contains('-')));
        let is_promotion = !sign_in && text.contains(char::is_alphabetic) && (is_offer || is_word_and_number(text));
        if is_code && !is_promotion && !is_labelled(before) && !is_part_of_a_value(before, after) {
            masked.push_str(&line[copied..token.start]);
            masked.extend(text.chars().map(|c| if is_separator(c) { c } else { '•' }));
            copied = token.end;
        }
    }
    masked + &line[copied..]
}

fn cues_in(line: &str) -> Vec<Cue> {
    let mut words = String::from("_");
    words.extend(line.chars().flat_map(char::to_lowercase).map(|c| if c.is_alphanumeric() { c } else { '_' }));
    words.push('_');
    let (finder, cues) = &*CUES;
    finder.find_overlapping_iter(&words).map(|found| cues[found.pattern()]).collect()
}

fn is_separator(c: char) -> bool {
    matches!(c, ' ' | '-' | '\u{2010}'..='\u{2013}')
}

/// Runs of Latin letters and digits, joined across a hyphen, and across a space between short numbers of one length.
fn tokens(line: &str) -> Vec<Range<usize>> {
    let is_short_number = |text: &str| text.chars().all(char::is_numeric) && text.chars().count() <= 4;
    let mut tokens: Vec<Range<usize>> = Vec::new();
    let mut previous = "";
    let mut start = 0;
    for piece in line.split_inclusive(|c| !is_token_char(c)) {
        let run = piece.trim_end_matches(|c| !is_token_char(c));
        if !run.is_empty() {
            let joins = |last: &Range<usize>| match &line[last.end..start] {
                " " => is_short_number(previous) && is_short_number(run) && previous.len().abs_diff(run.len()) <= 1,
                gap => gap.chars().count() == 1 && gap.chars().all(is_separator) && !is_word(previous, run),
            };
            match tokens.last_mut() {
                Some(last) if joins(last) => last.end = start + run.len(),
                _ => tokens.push(start..start + run.len()),
            }
            previous = run;
        }
        start += piece.len();
    }
    tokens
}

fn is_token_char(c: char) -> bool {
    c.is_ascii_alphabetic() || c.is_numeric()
}

/// Tells `code-481516` and `481516-Acme` from `AB12-CD34`.
fn is_word(left: &str, right: &str) -> bool {
    let is_lower_word = |text: &str| !text.contains(char::is_numeric) && text.contains(char::is_lowercase);
    let is_number = |text: &str| text.chars().all(char::is_numeric);
    (is_lower_word(left) && is_number(right)) || (is_number(left) && is_lower_word(right))
}

fn looks_like_code(token: &str, announced: bool) -> bool {
    let digits = token.chars().filter(|c| c.is_numeric()).count();
    let letters = token.chars().filter(char::is_ascii_alphabetic).count();
    if letters == 0 {
        let is_year = digits == 4 && (token.starts_with("19") || token.starts_with("20"));
        let groups: Vec<usize> = token.split(is_separator).map(str::len).collect();
        let is_date = groups == [4, 2, 2] || groups == [2, 2, 4];
        return (4..=12).contains(&digits) && !is_date && (announced || !is_year);
    }
    let is_product_name = token.contains(char::is_lowercase) && digits < 4 && !announced;
    digits > 0 && (5..=16).contains(&(digits + letters)) && !is_product_name
}

/// `WINTER25`. A random code seldom has its letters first and can seldom be spoken.
fn is_word_and_number(token: &str) -> bool {
    let word = token.trim_end_matches(char::is_numeric);
    word.len() >= 4
        && token.len() - word.len() >= 2
        && word.chars().all(char::is_alphabetic)
        && word.contains(['A', 'E', 'I', 'O', 'U'])
}

/// `QXZ-RTP`, `KWPTB` or `dusk-lamp-fern`.
fn is_letter_code(token: &str) -> bool {
    (5..=32).contains(&token.len()) && (!token.contains(char::is_lowercase) || token.matches('-').count() >= 2)
}

/// Whether the token stands where a line gives its code: `code: X`, `code is X`, `X is your`.
fn is_announced(before: &str, after: &str) -> bool {
    const VERBS: &str = "is ist lautet est es é è";
    let last_word = before.split_whitespace().next_back().unwrap_or_default().to_lowercase();
    let next_word = after.split_whitespace().next().unwrap_or_default();
    last_word.ends_with([':', '：'])
        || is_in(VERBS, &last_word)
        || is_in(VERBS, next_word)
        || (after.is_empty() && last_word.ends_with("code"))
}

fn is_labelled(before: &str) -> bool {
    // In `Code for your order: 481516` the number is the code.
    if before.trim_end().ends_with([':', '：', '-', '–']) {
        return false;
    }
    let words = before.rsplit(|c: char| !c.is_alphanumeric() && c != '•').filter(|word| !word.is_empty());
    let mut words = words.take(3).map(str::to_lowercase);
    match words.next() {
        Some(word) if word == "code" => words.next().is_some_and(|word| is_in("postal zip promo coupon", &word)),
        Some(word) if is_in(FILLERS, &word) => words.next().is_some_and(|word| is_in(LABELS, &word)),
        Some(word) => is_in(LABELS, &word),
        None => false,
    }
}

/// An amount, a version, a date or an address.
fn is_part_of_a_value(before: &str, after: &str) -> bool {
    const CURRENCIES: [char; 5] = ['$', '€', '£', '¥', '₹'];
    const MARKS: [char; 3] = ['.', ',', '/'];
    before.ends_with(CURRENCIES)
        || before.ends_with('@')
        || after.starts_with('@')
        || after.trim_start().starts_with(CURRENCIES)
        || before.strip_suffix(MARKS).is_some_and(|rest| rest.ends_with(char::is_numeric))
        || after.strip_prefix(MARKS).is_some_and(|rest| rest.starts_with(char::is_numeric))
}

fn is_in(list: &str, word: &str) -> bool {
    list.split_whitespace().any(|listed| listed == word)
}
