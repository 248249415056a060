// Only a class that moves up needs a name and a teacher.

for (const row of document.querySelectorAll(".year-end tbody tr")) {
  const [fate, ...nextYear] = row.querySelectorAll("select, input");
  const update = () => nextYear.forEach((field) => (field.hidden = fate.value !== "up"));
  fate.addEventListener("change", update);
  update();
}
