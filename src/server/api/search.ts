import { searchInput, search as searchReviews } from "../search/search";
import { anyCaller, router } from "./trpc";

export const search = router({
  list: anyCaller.input(searchInput).query(({ ctx, input }) => searchReviews(ctx, input)),
});
