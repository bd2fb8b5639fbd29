import java.io.BufferedReader;
import java.io.FileReader;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import weka.classifiers.trees.Id3;
import weka.classifiers.trees.J48;
import weka.core.Instances;
import weka.core.Utils;

/** Answers each line of tab-separated "id3, file" or "j48, file, file to predict, flags" with one of JSON. */
public class WekaOracle {
  /** The class comes last, unless a column of row weights named "weight" follows it. */
  static Instances read(String path) throws Exception {
    Instances table = new Instances(new BufferedReader(new FileReader(path)));
    int last = table.numAttributes() - 1;
    if (table.attribute(last).name().equals("weight")) {
      for (int row = 0; row < table.numInstances(); row++) {
        table.instance(row).setWeight(table.instance(row).value(last));
      }
      table.deleteAttributeAt(last--);
    }
    table.setClassIndex(last);
    return table;
  }

  static String id3(Instances table) throws Exception {
    Id3 tree = new Id3();
    tree.buildClassifier(table);
    return "\"" + tree.toString().replace("\n", "\\n") + "\"";
  }

  static String j48(Instances table, Instances probe, String flags) throws Exception {
    J48 tree = new J48();
    if (!tree.getCapabilities().test(table)) return "null";
    tree.setOptions(Utils.splitOptions(flags));
    tree.buildClassifier(table);
    List<String> rows = new ArrayList<>();
    for (int row = 0; row < probe.numInstances(); row++) {
      rows.add(Arrays.toString(tree.distributionForInstance(probe.instance(row))));
    }
    return String.format(
        "{\"leaves\":%s,\"nodes\":%s,\"probabilities\":%s}", tree.measureNumLeaves(), tree.measureTreeSize(), rows);
  }

  public static void main(String[] arguments) throws Exception {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    for (String line; (line = input.readLine()) != null; ) {
      String[] job = line.split("\t", -1);
      System.out.println(job[0].equals("id3") ? id3(read(job[1])) : j48(read(job[1]), read(job[2]), job[3]));
    }
  }
}
