/** From the type of the training rows to the type of the model. */
import type { AnomalyDetector, Classifier, ModelFor, RuledOutRegressor } from '../model/types.js';
import type { TargetTask, Task } from '../options/types.js';
import type { Label } from '../table/column.js';
import type { ColumnOf } from '../table/row-type.js';

/** A literal must be one of the `Choices`. A plain string cannot be judged, and is left to the check at run time. */
type OneOf<Given, Choices> = string extends Given ? Given : [Given] extends [Choices] ? Given : Choices;

/** The options that name columns. */
export interface ColumnChoices<Row, Target, Used, Unused, Weight> {
  target: OneOf<Target, ColumnOf<Row>>;
  features?: readonly OneOf<Used, ColumnOf<Row>>[];
  ignore?: readonly OneOf<Unused, ColumnOf<Row>>[];
  weightColumn?: OneOf<Weight, ColumnOf<Row>>;
}

/** A model also takes missing values, new categories, and cells as a file would spell them. */
type Accepted<Value> =
  | null
  | undefined
  | (Value extends number | bigint
      ? number | bigint | string
      : Value extends Label
        ? Value | (string & {}) | (string extends Value ? Label : never)
        : Value extends Date
          ? Date | string | number
          : Value);

type IdentifierName = 'id' | 'ID' | 'index' | `${string}${'Id' | 'ID' | '_id'}`;

/** A record may lack a column that had missing values, or that training can have left out as an identifier. */
type SureColumn<Row> = {
  [Name in keyof Row]-?: string extends Row[Name]
    ? never
    : Row[Name] extends NonNullable<Row[Name]>
      ? Exclude<Name, IdentifierName>
      : never;
}[keyof Row];

type Flat<Members> = { [Name in keyof Members]: Members[Name] } & {};

/** The columns that are not `Features` are `unknown`, which `Fitting` relies on. */
type InputOf<Row, Features extends keyof Row, Needed> = Flat<
  { readonly [Name in Extract<Features, Needed>]: Accepted<Row[Name]> } & {
    readonly [Name in Exclude<keyof Row, Extract<Features, Needed>>]?: Name extends Features
      ? Accepted<Row[Name]>
      : unknown;
  }
>;

/** Where a list of columns is only known to hold strings, any column may be absent. */
type TrainedInput<Row, Used, Unused> = string extends Used | Unused
  ? InputOf<Row, keyof Row, never>
  : InputOf<Row, Exclude<[Used] extends [never] ? keyof Row : Used & keyof Row, Unused>, SureColumn<Row>>;

type ClassOf<Value> = unknown extends Value
  ? Label
  : [NonNullable<Value>] extends [Label]
    ? NonNullable<Value>
    : Label;

/** Only the rows can tell whether numbers, or text that may spell them, are classes. */
type MayBeNumbers<Class> = [Class] extends [0 | 1]
  ? false
  : string extends Class
    ? true
    : [Extract<Class, number | `${number}`>] extends [never]
      ? false
      : true;

type ModelOfTarget<T extends Task, Input, Class extends Label> = [TargetTask, MayBeNumbers<Class>] extends [
  T,
  false,
]
  ? Classifier<Input, Class> | RuledOutRegressor<Input, Class>
  : ModelFor<T, Input, Class>;

export type TrainedDetector<Row> = AnomalyDetector<
  unknown extends Row ? object : InputOf<Row, keyof Row, never>
>;

/** `Used` are the names in `features`, and `Unused` those in `ignore` and `weightColumn`. */
export type Trained<T extends Task, Row, Target, Used, Unused> = string extends Target
  ? ModelFor<T>
  : [Target] extends [keyof Row]
    ? ModelOfTarget<T, TrainedInput<Row, Used, Unused | Target>, ClassOf<Row[Target]>>
    : ModelFor<T>;
