// Finds the web features that style sheets and scripts use, and the first iOS that has each, by MDN's data.
import { createRequire } from "node:module";
import { parse } from "acorn";
import { simple } from "acorn-walk";
import postcss from "postcss";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** Features by name, each with the first iOS that has all of it. */
export type Features = Map<string, number>;

/** Infinity if no iOS has it, and undefined if the data does not know it. */
function sinceOf(feature, prefix?: string): number | undefined {
  if (!feature?.__compat) return undefined;
  const whole = [feature.__compat.support.safari_ios ?? []]
    .flat()
    .filter((one) => !one.flags && !one.partial_implementation && !one.version_removed && !one.alternative_name)
    .filter((one) => !one.prefix || one.prefix === prefix);
  return Math.min(...whole.map(({ version_added: added }) => parseFloat(`${added}`.replace("≤", "")) || Infinity));
}

function collector() {
  const features: Features = new Map();
  const add = (name: string, since?: number) => since !== undefined && features.set(name, since);
  return { features, add };
}

const membersOf = (group) => Object.entries<object>(group).filter(([name]) => !name.startsWith("__"));

/** A name that several things share counts as the oldest of them, since the code does not say which it means. */
function byName(groups: object[]) {
  const oldest: Features = new Map();
  for (const [name, member] of groups.flatMap(membersOf))
    oldest.set(name, Math.min(oldest.get(name) ?? Infinity, sinceOf(member) ?? Infinity));
  return oldest;
}

const { properties, selectors, types, "at-rules": atRules } = data.css;
const CSS_FUNCTIONS = byName([types, types.color, types.image, types.gradient, types["transform-function"]]);

export function featuresOfStyles(css: string): Features {
  const { features, add } = collector();
  const root = postcss.parse(css);
  root.walkDecls(({ prop, value, parent }) => {
    const isPrefixedToo = parent.some((other) => other.type === "decl" && other.prop === `-webkit-${prop}`);
    add(prop, sinceOf(properties[prop], isPrefixedToo ? "-webkit-" : undefined));
    const bare = value.replace(/"[^"]*"|--[\w-]+/g, "");
    for (const [, word, isCall] of bare.matchAll(/([a-z][a-z-]*)(\(?)/g)) {
      if (isCall) add(`${word}()`, CSS_FUNCTIONS.get(word));
      else add(`${prop}: ${word}`, sinceOf(properties[prop]?.[word], isPrefixedToo ? "-webkit-" : undefined));
    }
  });
  root.walkRules(({ selector, parent }) => {
    if (parent.type === "rule") add("nesting", sinceOf(selectors.nesting));
    for (const [whole, name] of selector.matchAll(/(?<![\\:])::?([a-z][a-z-]*)/g)) add(whole, sinceOf(selectors[name]));
  });
  root.walkAtRules(({ name, params }) => {
    add(`@${name}`, sinceOf(atRules[name]));
    for (const [, word] of params.matchAll(/\(([a-z-]+)/g)) add(`@${name} ${word}`, sinceOf(atRules[name]?.[word]));
  });
  return features;
}

const { builtins, regular_expressions: regularExpressions } = data.javascript;
const GLOBALS = { ...data.api, ...builtins };
const METHODS = byName(Object.values(GLOBALS));
/** A method that came with its interface is found by the interface's name, and a library may have one like it. */
const ADDED_LATER = new Set(
  Object.values<object>(GLOBALS).flatMap((owner) =>
    membersOf(owner).flatMap(([name, member]) => (sinceOf(member) > sinceOf(owner) ? name : [])),
  ),
);
const ATTRIBUTES = byName([data.html.global_attributes, ...Object.values<object>(data.html.elements)]);
/** The names that every page has for the one object of an interface. */
const SINGLETONS = { document: "Document", navigator: "Navigator", window: "Window", crypto: "Crypto" };
const MAKES_ITERATOR = /^(keys|values|entries|matchAll)$/;

/** Throws on syntax that is newer than ES2023, the last edition that iOS 16.4 has whole. */
const parseScript = (code: string) => parse(code, { ecmaVersion: 2023, sourceType: "module" });

/** Libraries are minified and have methods of their own, so only their uses of globals can be told. */
export function featuresOfScript(code: string, { isOwn = false } = {}): Features {
  const { features, add } = collector();
  function call({ callee, arguments: [tag, props] }) {
    if (callee.type === "Identifier") {
      // A shorter name may be a minified one, and a single word a local function's.
      if (/^[A-Z]\w{3}/.test(callee.name) || (isOwn && /[A-Z]/.test(callee.name)))
        add(callee.name, sinceOf(GLOBALS[callee.name] ?? data.api.Window[callee.name]));
      if (isOwn && /^jsxs?\d*$/.test(callee.name)) element(tag.value, props.properties ?? []);
      if (callee.name === "RegExp" && /v/.test(props?.value ?? ""))
        add("RegExp v", sinceOf(builtins.RegExp.unicodeSets));
    }
    if (!isOwn || callee.type !== "MemberExpression" || callee.computed) return;
    const { name } = callee.property;
    if (ADDED_LATER.has(name) && !Object.hasOwn(GLOBALS, callee.object.name ?? ""))
      add(`.${name}()`, METHODS.get(name));
    // Iterators have methods of the same names as arrays.
    const source = callee.object.callee;
    if (MAKES_ITERATOR.test(source?.property?.name) && source.object.name !== "Object")
      add(`Iterator.${name}`, sinceOf(builtins.Iterator[name]));
  }
  function element(tag: string | undefined, props) {
    if (!tag) return;
    add(`<${tag}>`, sinceOf(data.html.elements[tag]));
    for (const { key } of props) add(`[${key?.name}]`, ATTRIBUTES.get(key?.name?.toLowerCase()));
  }
  simple(parseScript(code), {
    CallExpression: call,
    NewExpression: call,
    Literal: ({ regex }) =>
      /\(\?<[=!]/.test(regex?.pattern ?? "") && add("lookbehind", sinceOf(regularExpressions.lookbehind_assertion)),
    MemberExpression({ object, property, computed }) {
      if (computed || object.type !== "Identifier") return;
      const owner = GLOBALS[Object.hasOwn(SINGLETONS, object.name) ? SINGLETONS[object.name] : object.name];
      add(`${object.name}.${property.name}`, sinceOf(owner?.[`${property.name}_static`] ?? owner?.[property.name]));
    },
  });
  return features;
}
