// The texts that `npm run dev` starts with.

export const PASSWORD = "development";

export const PEOPLE = {
  lead: { name: "Team Lead", email: "lead@example.com", role: "owner" },
  backend: { name: "Backend Developer", email: "backend@example.com", role: "reviewer" },
  frontend: { name: "Frontend Developer", email: "frontend@example.com", role: "reviewer" },
  product: { name: "Product Manager", email: "product@example.com", role: "viewer" },
};

const planOf = (title, reason, steps) => `# ${title}

${reason}

## Steps

${steps.map((step, index) => `${index + 1}. ${step}`).join("\n")}

## Acceptance

\`\`\`sh
npm test
\`\`\`
`;

const WHY_IDEMPOTENT = `A payment that times out is sent again by the browser, and can be charged twice.

\`\`\`mermaid
sequenceDiagram
  Browser->>Checkout: Pay, with a key
  Checkout->>Provider: Charge
  Browser->>Checkout: Pay again, with the same key
  Checkout-->>Browser: The stored result
\`\`\``;

const idempotentPayments = (...lastSteps) =>
  planOf("Charge a retried payment only once", WHY_IDEMPOTENT, [
    "Reproduce the double charge in `test/checkout.test.js`.",
    "Store a unique key with each payment in `src/payments.js`.",
    "Return the stored result when a key comes again.",
    ...lastSteps,
  ]);

export const PLANS = {
  payments: idempotentPayments("Delete keys after 24 hours."),
  revisedPayments: idempotentPayments("Delete keys after 7 days.", "Test a retry that arrives three days late."),
  search: planOf("Page search results with a cursor", "Deep pages are slow, and repeat products while stock changes.", [
    "Order results by score and id in `src/search.js`.",
    "Replace the `page` parameter with `after`.",
    "Test the first page, the last page and a product that is deleted in between.",
  ]),
  images: planOf("Serve product images in three sizes", "Phones download the full 2 MB image of every product.", [
    "Resize each upload to 320, 640 and 1,280 pixels.",
    "Add `srcset` in `src/product-card.js`.",
  ]),
  cart: planOf("Keep the cart after signing in", "A guest's cart is lost when they sign in to pay.", [
    "Merge the guest's cart into the account's in `src/cart.js`.",
    "Test a product that is in both carts.",
  ]),
  rewrite: planOf("Rewrite the catalogue as a separate service", "The catalogue and checkout share one database.", [
    "Copy the product tables into a new database.",
    "Read products over HTTP in `src/search.js` and `src/cart.js`.",
  ]),
  coupons: planOf("Let coupons be combined", "Customers ask to use a welcome coupon during a sale.", [
    "Apply every coupon in turn in `src/cart.js`.",
  ]),
  invoices: planOf("Number invoices without gaps", "A failed transaction uses up a number, which auditors reject.", [
    "Take the number from a locked counter row in `src/invoices.js`.",
    "Test 50 invoices that are issued at once.",
  ]),
};

export const QUESTION = {
  header: "Stock",
  question: "What should happen to a cart when one of its products sells out?",
  options: [
    { label: "Remove the product", description: "Tell the customer the next time they open the cart." },
    { label: "Keep it, marked as sold out", description: "Checkout waits until the customer removes it." },
  ],
};

export const ISSUE = {
  repository: "example/test-runner",
  title: "Watch mode misses a test file that is renamed",
  problem: "After a test file is renamed, watch mode runs neither the old file nor the new one.",
  steps: "1. Start watch mode.\n2. Rename a test file.\n3. Edit the file and save it.",
  expected: "The renamed file's tests run.",
  actual: "Nothing runs until watch mode is started again.",
};

const INSTRUCTIONS = `# Storefront

An online shop in plain JavaScript. Read @docs/conventions.md before you change anything.

- Run \`npm test\` before you say that a task is done.
- The release steps are in @docs/releasing.md.
`;

/** The missing docs/releasing.md gives the scan something to find. */
export const REPOSITORY = {
  "README.md": "# Storefront\n",
  "package.json": '{ "name": "storefront", "type": "module", "scripts": { "test": "node --test" } }\n',
  "src/cart.js": "export const total = (items) => items.reduce((sum, { cents, count }) => sum + cents * count, 0);\n",
  "src/payments.js": "export const charge = (provider, cents) => provider.charge({ cents });\n",
  "src/search.js": "export const search = (products, text) => products.filter(({ name }) => name.includes(text));\n",
  "docs/conventions.md": "# Conventions\n\nMoney is a whole number of cents. Times are in UTC.\n",
  "CLAUDE.md": INSTRUCTIONS,
  ".claude/agents/payments-reviewer.md": `---
name: payments-reviewer
description: Reviews changes to checkout and payments. Use it before a change to src/payments.js is merged.
tools: Read, Grep, Glob
---

Check that no path can charge a customer twice, and that every amount is in cents.
`,
  ".claude/skills/write-migration/SKILL.md": `---
name: write-migration
description: Writes a database migration. Use it when a table or a column changes.
---

Add a new file, and never edit one that has been released. The previous release must still run afterwards.
`,
};

export const CHANGE_SET = {
  title: "Tell agents never to log card details",
  path: "CLAUDE.md",
  content: `${INSTRUCTIONS}- Never log card numbers or billing addresses, even in tests.\n`,
};
