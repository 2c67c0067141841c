import { searchInput, search as searchReviews } from "../search/search";
import { searchTasks } from "../search/tasks";
import { anyCaller, router } from "./trpc";

export const search = router({
  list: anyCaller.input(searchInput).query(({ ctx, input }) => searchReviews(ctx, input)),
  tasks: anyCaller
    .input(searchInput.pick({ q: true, projectId: true }))
    .query(({ ctx, input }) => searchTasks(ctx, input)),
});
