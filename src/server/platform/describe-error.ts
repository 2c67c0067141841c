// Errors can quote private data: Prisma prints a query's arguments, Postgres a failing row, JSON.parse its input.

const MAX_CAUSE_DEPTH = 3;

interface Fields {
  code?: unknown;
  originalCode?: unknown;
  originalMessage?: string;
  table?: unknown;
  column?: unknown;
  constraint?: unknown;
  meta?: { modelName?: string; driverAdapterError?: { cause?: Fields } };
}

/** Cuts the message at its first quote, bracket, URL or line break. */
const unquoted = (message: string) => message.replace(/(["`{[\n]|(?<!\w)'|\w+:\/\/)[\s\S]*/, "…").slice(0, 200);

/** Prisma puts the call and its arguments first, and what was wrong last. */
const summaryOf = ({ name, message }: Error) =>
  name.startsWith("PrismaClient") ? (message.trim().split("\n").at(-1) ?? "") : message;

function framesOf({ stack = "", message }: Error) {
  const start = stack.indexOf(message);
  const lines = start < 0 ? [] : stack.slice(start + message.length).split("\n");
  return lines.filter((line) => line.startsWith("    at ")).map((line) => line.trim());
}

/** What may be logged of an error: its kind, its codes and where it was thrown, and never a value. */
export function describeError(error: unknown, depth = 0): { message?: string; [field: string]: unknown } {
  if (!(error instanceof Error)) return { type: typeof error };
  const own = error as Fields;
  const driver = own.meta?.driverAdapterError?.cause;
  return {
    type: error.name,
    code: own.code,
    sqlState: driver?.originalCode,
    message: unquoted(driver?.originalMessage ?? summaryOf(error)),
    table: own.table ?? own.meta?.modelName,
    column: own.column,
    constraint: own.constraint,
    stack: framesOf(error),
    cause: error.cause && depth < MAX_CAUSE_DEPTH ? describeError(error.cause, depth + 1) : undefined,
  };
}
