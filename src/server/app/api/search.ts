import { searchInput, search as searchReviews } from "@/server/activity/search/search";
import { searchTasks } from "@/server/activity/search/tasks";
import { anyCaller, router } from "./trpc";

export const search = router({
  list: anyCaller.input(searchInput).query(({ ctx, input }) => searchReviews(ctx, input)),
  tasks: anyCaller
    .input(searchInput.pick({ q: true, projectId: true }))
    .query(({ ctx, input }) => searchTasks(ctx, input)),
});
