import { looksMadeUp } from "../credentials/placeholders";
import { ruleFor } from "./rule";

const phone = ruleFor("phone", "phone number");

function isPhoneNumber(number: string) {
  const digits = number.replace(/\D/g, "");
  return digits.length >= 8 && digits.length <= 15 && new Set(digits).size > 2 && !/^\d{4}-\d\d-\d\d/.test(number);
}

function passesLuhn(number: string) {
  const digits = [...number.replace(/\D/g, "")].reverse().map(Number);
  const sum = digits.reduce((all, digit, at) => all + (at % 2 ? ((digit * 2) % 10) + (digit > 4 ? 1 : 0) : digit), 0);
  return sum % 10 === 0 && new Set(digits).size > 3;
}

/** Each detector matches within one line, and only where there is a digit. */
export const NUMBER_DETECTORS = [
  phone(/(?<![\w+/=.])\(?\+[1-9]\d{0,2}\)?(?:[ .\u00A0-]{0,2}(?:\(\d{1,4}\)|\d)){6,14}(?![\w:]|[.,]\d)/, isPhoneNumber),
  phone(
    /(?<![\w.:/#-])(?:1[ .-])?(?:\(\d{2,5}\) ?\d{3,5}[ .-]?\d{3,4}|(?<!\d )[2-9]\d\d([ .-])\d{3}\1\d{4})(?![\w-]|[. ]\d)/,
  ),
  phone(
    /(?<![\w.:/#-]|\d )(?:0[1-9]\d{0,3}([ -])\d{3,4}\1\d{3,4}|0[1-9]\d{1,3}[ /]\d{6,8}|0[1-9]([ .])\d\d(?:\2\d\d){3}|1[3-9]\d([ -])\d{4}\3\d{4})(?![\w-]|[. ]\d)/,
  ),
  phone(
    /(?:\b(?:(?:tele)?phone|tel|mobile|cell|fax|whatsapp|call(?= \d{10}\b)|(?:call|text|ring|reach) (?:me|us|him|her|them)|my number|telefon|teléfono|téléphone)\b|电话|手机|電話|전화)[^\d\n]{0,20}?(?<secret>\(?\d(?:[ ()./-]{0,2}\d){7,14})(?![\w:])/i,
    isPhoneNumber,
  ),

  ruleFor(
    "address",
    "street address",
  )(
    /\b\d{1,5}[A-Z]? (?:[A-Z][a-z]{1,20} ){1,3}(?:Street|St\.|Avenue|Ave|Road|Rd|Boulevard|Blvd|Lane|Drive|Terrace|Court)\b(?:,(?: [A-Z][A-Za-z]{1,20}){1,3}){0,2}(?: \d{5})?/,
  ),
  ruleFor(
    "address",
    "street address",
  )(
    /(?:straße|strasse|str\.|weg|gasse|platz|straat|laan|gatan|vägen) \d(?<=(?<![\wÀ-ž])(?=(?<secret>[A-ZÄÖÜ][\wÀ-ž-]{3,40}\.? \d{1,4}[a-z]?\b(?:, \d{4,5} [A-Z][\wÀ-ž]{2,30})?))\S{4,42} \d)/,
  ),
  ruleFor(
    "address",
    "street address",
  )(/\b\d{1,4},? (?:rue|avenue|boulevard) (?:d[eu]s? (?:la )?)?[A-Z][\wÀ-ž-]{2,30}(?: [A-Z][\wÀ-ž-]{2,30})?/),
  ruleFor(
    "address",
    "position on a map",
  )(
    /(?:\b(?:position|location|coordinates|coords|GPS|lat(?:itude)?)\b[^\d\n(]{0,16}?|maps\S{0,60}[@=])(?<secret>-?\d{1,2}\.\d{4,15}(?:°? ?[NS])?,? ?(?:["']?(?:lng|lon(?:gitude)?)["']? ?[:=] ?)?-?\d{1,3}\.\d{4,15})/i,
  ),
  ruleFor(
    "account",
    "date of birth",
  )(
    /\b(?:date[ _]?of[ _]?birth|birth[ _]?(?:date|day)|dob|born(?: on)?)\b[^\d\n]{0,6}?(?<secret>\d{1,4}[./-]\d\d?[./-]\d{1,4}|(?:\d\d?\w{0,2} [a-z]{3,9}|[a-z]{3,9} \d\d?\w{0,2}),? \d{4})/i,
  ),
  ruleFor("account", "personal number")(
    /\b(?:(?:national|tax|employee|patient|insurance|social security|NHS|driver'?s licen[cs]e|bank account|routing|card|VAT)[ _](?:id|number|no\.)|NINO|CPF|Aadhaar|SSN|social security)\b[^\d\n]{0,12}?(?<secret>[A-Z]{0,5}-?\d(?:[ .-]?\d){5,18}[A-Z]?)\b/i,
    (number) => new Set(number).size > 4,
  ),
  ruleFor("account", "payment card number")(/(?<![\w-])[3-6]\d{3}([ -])\d{4}\1\d{4}\1\d{4}(?![\w-])/, passesLuhn),
  ruleFor(
    "account",
    "personal number",
  )(/\b(?:IMEI|IBAN|[Pp]assport(?: number)?)(?: is|:)? (?<secret>[A-Z]{0,2}\d[\dA-Z./-]{6,31}\d)\b/),
  ruleFor("account", "bank account number")(/\b[A-Z]{2}\d\d(?: [A-Z\d]{4}){1,2}(?: \d{4}){2,5}(?: \d{1,3})?\b/),
  ruleFor("account", "cloud account id")(
    /(?:\barn:aws[\w-]{0,10}:[\w-]{1,32}:[\w-]{0,24}:|\baccount[ _-]?id["']?[:= ]{1,3}["']?|\b(?=\d{12}\.dkr\.))(?<secret>\d{12})\b/i,
    (id) => !/^(?:123456789012|111122223333|0+)$/.test(id),
  ),
  ruleFor("account", "id of a machine or an account")(
    /\b(?:S-1-5-21(?:-\d{6,10}){3}(?:-\d{3,7})?|(?:i|vpc|subnet|sg|vol|eni)-0[\da-f]{16})\b/,
    (id) => !looksMadeUp(id),
  ),
  ruleFor("account", "id of a machine or an account")(
    /(?:(?:account|org|organi[sz]ation|tenant|subscription|user|customer|device|machine|installation)[ _-]?(?:uu)?id["'`]? ?[:=] ?["'`]?|\/(?:subscriptions|tenants|organizations|accounts)\/)(?<secret>[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{32,64})\b/i,
    (id) => !looksMadeUp(id) && !/^(?:123e4567|550e8400)/.test(id),
  ),
];
