/** One member of a relation. */
export interface Member {
  type: string;
  ref: number;
  role: string;
}
