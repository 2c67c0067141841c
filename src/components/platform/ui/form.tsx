import type { ComponentProps } from "react";

type FormProps<Name extends string> = Omit<ComponentProps<"form">, "onSubmit"> & {
  onSubmit: (values: Record<Name, string>, form: HTMLFormElement) => void;
};

/** A form of named, uncontrolled inputs. It is a POST, so that no value can end up in a URL. */
export function Form<Name extends string>({ onSubmit, className = "flex flex-col gap-4", ...props }: FormProps<Name>) {
  return (
    <form
      method="post"
      className={className}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit(Object.fromEntries(new FormData(event.currentTarget)) as Record<Name, string>, event.currentTarget);
      }}
      {...props}
    />
  );
}
