import { looksMadeUp } from "../../credentials/placeholders";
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

/** Each matches within one line, and only where there is a digit. */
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
  ruleFor("account", "payment card number")(/(?<![\w-])[3-6]\d{3}([ -])\d{4}\1\d{4}\1\d{4}(?![\w-])/, passesLuhn),
  ruleFor(
    "account",
    "national id number",
  )(/\b(?:SSN|social security(?: number)?)\b[^\d\n]{0,12}(?<secret>\d{3}-\d\d-\d{4})\b/i),
  ruleFor(
    "account",
    "personal number or date",
  )(
    /\b(?:IMEI|IBAN|[Dd]ate of birth|DOB|[Pp]assport(?: number)?)(?: is|:)? (?<secret>[A-Z]{0,2}\d[\dA-Z./-]{6,31}\d)\b/,
  ),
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
