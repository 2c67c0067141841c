// GitHub's own OpenAPI description, which is installed on first use and is no part of this project.
import { readFileSync } from "node:fs";
import Ajv from "ajv";
import { toolPath } from "../../scripts/test-tools.mjs";

/** OpenAPI 3.0 allows `nullable` without a `type`, and JSON Schema does not. A reviver would be much slower. */
function spellOutNulls(node) {
  for (const key in node) if (node[key] && typeof node[key] === "object") node[key] = spellOutNulls(node[key]);
  return node.nullable === true && !node.type ? { anyOf: [{ type: "null" }, { ...node, nullable: undefined }] } : node;
}

const description = spellOutNulls(JSON.parse(readFileSync(toolPath("github"), "utf8")));
const checker = new Ajv({ strict: false, validateFormats: false, validateSchema: false, code: { optimize: false } });
checker.addSchema({ definitions: description.components.schemas }, "github");
const queryChecker = new Ajv({ strict: false, validateFormats: false, coerceTypes: true });

const resolved = (node) =>
  node?.$ref
    ? node.$ref
        .split("/")
        .slice(1)
        .reduce((at, key) => at[key], description)
    : node;

function relink(node) {
  for (const [key, value] of Object.entries(node)) {
    if (key === "$ref" && typeof value === "string")
      node.$ref = value.replace("#/components/schemas/", "github#/definitions/");
    else if (value && typeof value === "object") relink(value);
  }
  return node;
}

/** The smallest value that a schema allows. */
function leastOf(node) {
  const schema = resolved(node);
  if (schema.nullable) return null;
  if (schema.enum) return schema.enum[0];
  const [choice] = schema.oneOf ?? schema.anyOf ?? [];
  if (choice) return leastOf(choice);
  if (schema.type !== "object")
    return { string: "text", integer: 1, number: 1, boolean: false, array: [], null: null }[schema.type];
  return Object.fromEntries((schema.required ?? []).map((name) => [name, leastOf(schema.properties[name])]));
}

export const LEAST = Object.fromEntries(
  ["issue", "issue-search-result-item", "full-repository", "private-user", "simple-user"].map((name) => [
    name,
    leastOf(description.components.schemas[name]),
  ]),
);
relink(description.components.schemas);

function faultsIn(content, value, what: string): string[] {
  const schema = content?.["application/json"]?.schema;
  if (!schema) return [];
  const check = checker.compile(relink(schema));
  return check(value) ? [] : [`${what}: ${checker.errorsText(check.errors)}`];
}

/** `route` is like "GET /user". */
export function operationOf(route: string) {
  const [method, path] = route.split(" ");
  const { parameters = [], requestBody, responses } = description.paths[path][method.toLowerCase()];
  const inQuery = parameters.map(resolved).filter((parameter) => parameter.in === "query");
  const checkQuery = queryChecker.compile({
    type: "object",
    properties: Object.fromEntries(inQuery.map(({ name, schema }) => [name, schema])),
    required: inQuery.filter(({ required }) => required).map(({ name }) => name),
    additionalProperties: false,
  });
  return {
    faultsOfRequest: (query: object, body: unknown) => [
      ...(checkQuery({ ...query }) ? [] : [`${route} query: ${queryChecker.errorsText(checkQuery.errors)}`]),
      ...faultsIn(requestBody?.content, body, `${route} body`),
    ],
    /** The description leaves out some statuses that GitHub gives: for a bad token, a rate limit, a move and an outage. */
    faultsOfReply: (status: number, body: unknown) =>
      responses[status]
        ? faultsIn(resolved(responses[status]).content, body, `${route} ${status}`)
        : [307, 401, 429, 502].includes(status)
          ? []
          : [`${route} has no status ${status}`],
  };
}
