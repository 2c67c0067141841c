import { setOf } from "./words";

/** What every project's code, names and prose are made of. */
const COMMON = setOf(`
  about abstract action add after all also an and any api app application apps are arg args argv array as assert assets async at auth await
  backend base be because been before beta bin body bool boolean branch break buffer bug bugfix build but by call callback can case catch
  change changelog char check checkout chore ci class claude cli client close cmd code com common component components config configuration console const
  constructor content context continue copy core cors create css ctx cwd data date db debug def default define delete demo deps describe
  dev develop development did dir dirname dist div do doc docker docs document does dom done dotenv each effect element elif else encoding end engine enum env equal
  err error errors event example except exception exit expect export exports express extends false feat feature fetch file filename files filter final finally fix fixture
  fmt fn for format from frontend fs func function get getenv git github go had handler harness has have head header headers helper helpers home hook hooks host
  hotfix how href html http https id if impl implements import in index info init input install instanceof int integration interface internal into is issue
  it item items its java join js json jsx key keys kwargs len length let lib line lint list listen listening load local localhost log logger logging
  main make map master match max md message meta method middleware min mjs mock mod model models module modules monorepo more must mut my name
  namespace new next nil no node none not npm null number object of ok old on one only open option options or origin os other out output
  package packages page pages param params parse parser pass patch path pkg port post print println private process prod production project promise props protected
  pub public push put py python raise range react read readme readonly ref refactor release render repo repository req request require res resolve response
  result results return root route router routes rs run running runs sample schema scratch script scripts self send server service services set settings setup shared should
  site so source spec src staging start starter state static status std stderr stdout step steps str strict string stringify struct style styles super switch
  sync sys system task temp template test tests text than that the their then there these they this throw time timeout title tmp to todo tool tools true try ts tsx
  type typeof types ui undefined unit up update url urlencoded use used user users uses using utf util utils val value values var vcm version view void
  was we web website were what when where which while who will window wip with without work workspace worktree would write yaml yield yml you your`);

/** A word that says something about this project in particular. */
export const isUncommon = (word: string) => !COMMON.has(word) && !/^(?:\d+|[a-z]{1,2})$/.test(word);
