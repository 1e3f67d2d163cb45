#include "harness/testset/packaged_program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/files.hpp"
#include "base/messages.hpp"
#include "base/outputs.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "harness/external/solutions.hpp"
#include "harness/external/toolchain.hpp"

namespace gridbench {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostPackagedBytes = 64 * kMebibyte;

/// From the whole path of each file to its name in the package.
using NewNames = std::map<fs::path, fs::path>;

/// Other judges know no .PY and no .cjs.
std::string usual_ending_of(const fs::path& file) {
  const Language& language = *language_of(file);
  const std::vector<std::string_view> endings = split(language.extensions, " ");
  const bool is_usual = language.is_c_or_cpp() && std::ranges::count(endings, file.extension().native()) > 0;
  return is_usual ? file.extension().native() : std::string(endings.front());
}

/// BAPCtools and DOMjudge take no folder inside a program, so only modules that are found by their folders keep them.
NewNames new_names_for(const ProgramFiles& files, const Language& language) {
  const fs::path& entry = files.own.front();
  NewNames names;
  FileNames plain;
  std::set<fs::path> taken;
  for (const fs::path& file : files.own) {
    const fs::path below = file.lexically_relative(entry.parent_path());
    const bool is_module = (language.name == "python" || language.name == "rust") && *below.begin() != "..";
    const bool is_unit = std::ranges::count(files.units, file) > 0;
    std::string name = file == entry ? "main" + usual_ending_of(file)
                       : is_module   ? below.native()
                                     : file.filename().native();
    // Every source file there is compiled.
    if (language.is_c_or_cpp() && !is_unit && language_of(file) != nullptr) name += ".h";
    while (!taken.insert(name).second) name.insert(0, "other-");
    names[file] = is_module && file != entry ? name : plain.for_text(name);
  }
  return names;
}

/// The new name of the file that `path` in `file` stands for. Null if that is none of the program's.
const fs::path* new_name_of(const std::string& path, const fs::path& file, const NewNames& names, bool is_include) {
  for (const char* ending : {"", ".js", ".json", "/index.js"}) {
    std::error_code ignored;
    const fs::path named = file.parent_path() / (path + ending);
    const auto beside = fs::is_regular_file(named, ignored) ? names.find(whole_path(named)) : names.end();
    if (beside != names.end()) return &beside->second;
  }
  // The compiler found it through -I.
  const auto is_named = [&](const auto& name) { return name.first.native().ends_with("/" + path); };
  const auto elsewhere = is_include ? std::ranges::find_if(names, is_named) : names.end();
  return elsewhere != names.end() ? &elsewhere->second : nullptr;
}

/// Calls `change` with each line, which has its line end.
template <class Change>
std::string with_lines_changed(std::string_view text, const Change& change) {
  std::string changed;
  while (!text.empty()) {
    const std::string_view line = text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    changed += change(std::string(line));
    text.remove_prefix(line.size());
  }
  return changed;
}

/// With the new name in each #include, or in other languages in each quoted path that starts with a dot.
std::string with_new_paths(std::string_view text, const fs::path& file, const NewNames& names, bool has_includes) {
  return with_lines_changed(text, [&](const std::string& old_line) {
    std::string line = old_line;
    if (has_includes && !trimmed(split_at_first(old_line, '#').second).starts_with("include")) return line;
    for (const std::string_view path : split(old_line, "\"'`<>")) {
      if (!has_includes && !path.starts_with('.')) continue;
      const fs::path* name = new_name_of(std::string(path), file, names, has_includes);
      if (name == nullptr) continue;
      const fs::path way = ("." / *name).lexically_relative(("." / names.at(file)).parent_path());
      for (const std::string_view marks : {"\"\"", "''", "``", "<>"}) {
        replace_each(line, fmt::format("{}{}{}", marks[0], path, marks[1]),
                     fmt::format("\"{}{}\"", has_includes ? "" : "./", way.string()));
      }
    }
    return line;
  });
}

/// BAPCtools gives rustc every file, but that takes only one. So `mod NAME;` gets the module's text, whose file leaves
/// `files`. One that names other files stays where those are found.
std::string with_modules_inside(std::string text, const fs::path& folder, std::vector<PackagedFile>& files) {
  for (std::size_t place = 1; place < files.size(); ++place) {
    const fs::path name = files[place].name;
    const fs::path module = name.filename() == "mod.rs" ? name.parent_path() : fs::path(name).replace_extension();
    const std::string declaration = fmt::format("mod {};", module.filename().string());
    const std::string inner = files[place].text;
    const auto has = [&](const char* words) { return inner.find(words) != std::string::npos; };
    if (name.extension() != ".rs" || module.parent_path() != folder || text.find(declaration) == std::string::npos ||
        has("include!") || has("include_") || has("#[path"))
      continue;
    files.erase(files.begin() + static_cast<std::ptrdiff_t>(place));
    const std::string body = with_modules_inside(plain_text(inner), module, files);
    text = with_lines_changed(text, [&](std::string line) {
      if (line.find(declaration) < line.find("//"))
        replace_each(line, declaration, fmt::format("mod {} {{\n{}\n}}", module.filename().string(), body));
      return line;
    });
    place = 0;
  }
  return text;
}

void warn_of_obstacle(const fs::path& program, std::string_view obstacle) {
  tell_user(fmt::format("warning: {} may fail on other judges, since {}", program.string(), obstacle));
}

/// Judges run the class that is named as the file is, or else Main, and know nothing of packages.
std::vector<PackagedFile> packaged_java(const std::vector<fs::path>& sources) {
  std::vector<PackagedFile> files;
  std::set<std::string> packages;
  std::string main_class;
  for (const fs::path& source : sources) {
    const std::string text = as_utf8(plain_text(read_bytes(source, kMostPackagedBytes)));
    const JavaNames names = java_names(text, source.stem().native());
    const std::size_t dot = names.main_class.rfind('.');
    if (dot != std::string::npos) packages.insert(names.main_class.substr(0, dot));
    if (files.empty()) main_class = names.main_class.substr(dot + 1);
    files.push_back({files.empty() ? fs::path(names.file) : source.filename(), text, true});
  }
  for (PackagedFile& file : files) {
    replace_each(file.text, R"(System.getProperty("ONLINE_JUDGE"))", R"(System.getProperty("ONLINE_JUDGE", "true"))");
    for (const std::string& package : packages) {
      if (file.text.find(fmt::format("import static {}.", package)) != std::string::npos)
        warn_of_obstacle(sources.front(), "they take no package, and it imports static members from its own");
      replace_each(file.text, fmt::format("package {};", package), "");
      replace_each(file.text, fmt::format("import {}.*;", package), "");
      for (const fs::path& source : sources)
        replace_each(file.text, fmt::format("import {}.{};", package, source.stem().string()), "");
    }
  }
  if (main_class == "Main" && files.front().name != "Main.java") {
    // Main has to have the file's name, so the public class beside it cannot stay public.
    for (const char* kind : {"class", "final class", "interface", "enum", "record"}) {
      const std::string declared = fmt::format("{} {}", kind, files.front().name.stem().string());
      replace_each(files.front().text, "public " + declared, declared);
    }
    files.front().name = "Main.java";
  } else if (main_class != "Main" && (files.size() > 1 || files.front().name.stem() != main_class)) {
    const std::string text = fmt::format(
        "public class Main {{\n  public static void main(String[] words) throws Throwable {{ {}.main(words); }}\n}}\n",
        main_class);
    files.insert(files.begin(), {"Main.java", text, true});
  }
  return files;
}

/// What other judges would trip over, and no change of names mends. Empty if nothing is known.
std::string_view obstacle_in(const PackagedFile& file, const Language& language) {
  const auto has = [&](std::string_view words) { return file.text.find(words) != std::string::npos; };
  if (!language.is_c_or_cpp() && has("ONLINE_JUDGE")) return "they do not define ONLINE_JUDGE";
  if (language.name == "python" && has("sys.path")) return "what it finds through sys.path is not in the package";
  return file.name.has_parent_path() ? "BAPCtools and DOMjudge take no folder inside a program" : "";
}

}  // namespace

std::vector<PackagedFile> packaged_files_of(const fs::path& program) {
  const std::vector<fs::path> sources = sources_of(program);
  const Language& language = *language_of(sources.front());
  if (language.name == "java") return packaged_java(sources);
  ProgramFiles files = files_of_program(sources);
  if (language.name == "go") files.own = files.units;
  const NewNames names = new_names_for(files, language);
  std::vector<PackagedFile> packaged;
  for (const fs::path& file : files.own) {
    std::string text = read_bytes(file, kMostPackagedBytes);
    if (files.own.size() > 1 && language.name != "python" && language.name != "go")
      text = with_new_paths(text, file, names, language.is_c_or_cpp());
    // Neither problemtools nor BAPCtools defines it.
    if (language.is_c_or_cpp() && text.find("ONLINE_JUDGE") != std::string::npos)
      text = "#ifndef ONLINE_JUDGE\n#define ONLINE_JUDGE 1\n#endif\n" + Decoder(text).decode(text);
    packaged.push_back({names.at(file), std::move(text), std::ranges::count(files.units, file) > 0});
  }
  if (language.name == "rust") packaged.front().text = with_modules_inside(packaged.front().text, "", packaged);
  std::set<std::string_view> obstacles{""};
  for (const PackagedFile& file : packaged) {
    const std::string_view obstacle = obstacle_in(file, language);
    if (obstacles.insert(obstacle).second) warn_of_obstacle(program, obstacle);
  }
  return packaged;
}

bool can_be_one_file(const std::vector<PackagedFile>& files, const fs::path& name) {
  const fs::path& entry = files.front().name;
  if (files.size() > 1 || name.extension() != entry.extension()) return false;
  if (entry.extension() == ".java") return name == entry;
  if (entry.extension() == ".py") return !is_module_of_python(name.stem());
  // rustc names a crate after its file.
  return entry.extension() != ".rs" || !name.stem().has_extension();
}

}  // namespace gridbench
