import { useId } from "react";
import { Field, Input, Select } from "@/components/platform/ui/field";
import { readFrontmatter, textOfField } from "@/lib/agents/frontmatter";
import { setField } from "@/lib/harness/change-sets/set-field";
import type { HarnessFile } from "@/lib/harness/report";

const MODELS = ["inherit", "opus", "sonnet", "haiku"];
const CHOICES = {
  effort: { label: "Effort", values: ["low", "medium", "high", "xhigh", "max"] },
  permissionMode: {
    label: "Permission mode",
    values: ["default", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"],
  },
};

type AgentFormProps = { text: string; agent: HarnessFile["agent"]; onChange: (text: string) => void };

/** Each control edits its one line of the frontmatter. */
export function AgentForm({ text, agent, onChange }: AgentFormProps) {
  const models = useId();
  const { fields } = readFrontmatter(text);
  const isUsable = setField(text, "model", "") !== null;
  const controlOf = (key: "model" | keyof typeof CHOICES) => ({
    value: textOfField(fields.get(key)) ?? "",
    disabled: !isUsable,
    onChange: ({ target }: { target: { value: string } }) => onChange(setField(text, key, target.value.trim()) ?? text),
  });
  const hintOf = (key: "model" | keyof typeof CHOICES) =>
    agent?.[key]?.source === "vcm" &&
    agent[key].value !== "default" &&
    `VCM starts this role with ${agent[key].value}, which overrides this.`;
  return (
    <div className="grid grid-cols-2 gap-3 border-b p-3 max-sm:*:last:col-span-2 sm:grid-cols-3">
      <Field label="Model" hint={isUsable ? hintOf("model") : "These need valid frontmatter."}>
        <Input {...controlOf("model")} list={models} placeholder="Not set" autoCapitalize="off" spellCheck={false} />
      </Field>
      <datalist id={models}>
        {MODELS.map((model) => (
          <option key={model} value={model} />
        ))}
      </datalist>
      {(Object.keys(CHOICES) as (keyof typeof CHOICES)[]).map((key) => (
        <Field key={key} label={CHOICES[key].label} hint={hintOf(key)}>
          <Select {...controlOf(key)}>
            {[...new Set(["", ...CHOICES[key].values, controlOf(key).value])].map((value) => (
              <option key={value} value={value}>
                {value || "Not set"}
              </option>
            ))}
          </Select>
        </Field>
      ))}
    </div>
  );
}
