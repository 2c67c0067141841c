// A review's page around its content, with the measures of the live one and none of its controls but the way back.
import { KIND_TRAITS } from "@/lib/reviews/kinds/traits";
import type { QueryOutput } from "../api/router-type";
import { html, type Markup } from "./html";
import { chevron, placeholder } from "./pieces";

type Review = QueryOutput<"review.get">;

const header = ({ title }: Review) => html`
  <div class="gutter flex min-h-12 touch:min-h-14 items-center gap-1.5 border-b">
    <a href="/" class="shrink-0 py-3 text-muted max-sm:-mr-1.5 max-sm:-ml-3.5 max-sm:px-3">
      ${chevron("left", "size-5 sm:hidden")}<span class="max-sm:sr-only">Inbox</span>
    </a>
    ${chevron("right", "size-3.5 text-faint max-sm:hidden")}
    <h1 inert class="wrap-anywhere min-w-0 flex-1 font-semibold leading-5 tracking-tight max-sm:line-clamp-2 sm:truncate">
      <bdi>${title}</bdi>
    </h1>
    ${placeholder("ml-1.5 h-5 w-20 rounded-full")}
  </div>`;

const STATUS = html`${placeholder("h-3 w-40")}${placeholder("mt-2.5 h-3 w-56")}`;

function toolbar({ kind, versions: { length } }: Review) {
  const { editable, name } = KIND_TRAITS[kind];
  const version = html`
    <span class="ml-px touch:text-base">
      <span class="max-sm:hidden">Version </span><span class="sm:hidden">v</span>${length}
    </span>`;
  return html`
    <div class="gutter flex h-11 touch:h-12 items-center border-b font-medium text-sm">
      ${editable || length > 1 ? version : name}
    </div>`;
}

export interface Body {
  parts: (Markup | false | undefined)[];
  /** It takes the full width, as a diff does. */
  isWide?: boolean;
  hasOutline: boolean;
}

export const frame = (review: Review, { parts, isWide, hasOutline }: Body) => html`
  <div class="min-w-0 flex-1">
    ${header(review)}
    <div class="gutter h-[63px] border-b bg-subtle pt-3.5 xl:hidden">${STATUS}</div>
    ${toolbar(review)}
    <div inert class="gutter flex justify-center gap-8 pt-5 pb-16 md:pt-7 ${isWide && "max-md:pt-3"}">
      ${hasOutline && html`<div class="w-52 shrink-0 max-2xl:hidden"></div>`}
      <div class="flex min-w-0 flex-1 flex-col gap-4 ${isWide ? "max-w-7xl max-md:gap-2.5" : "max-w-[46rem]"}">${parts}</div>
    </div>
  </div>
  <div class="w-88 shrink-0 border-l bg-subtle p-4 max-xl:hidden">${STATUS}</div>`;
