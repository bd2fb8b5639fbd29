import java.io.BufferedReader;
import java.io.FileReader;
import java.io.InputStreamReader;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import weka.classifiers.trees.J48;
import weka.core.Instances;
import weka.core.Version;

/** Weka's J48 behind the line protocol of peers.js. It reads ARFF, and the class is the last column. */
public class WekaPeer {
  static Instances train;
  static Instances test;
  static J48 tree;

  static String field(String request, String name) {
    Matcher match = Pattern.compile("\"" + name + "\":\"([^\"]*)\"").matcher(request);
    match.find();
    return match.group(1);
  }

  static Instances read(String path) throws Exception {
    Instances table = new Instances(new BufferedReader(new FileReader(path)));
    table.setClassIndex(table.numAttributes() - 1);
    return table;
  }

  static String answer(String request) throws Exception {
    switch (field(request, "action")) {
      case "version":
        return "{\"version\":\"(Weka " + Version.VERSION + ")\"}";
      case "load":
        train = read(field(request, "train"));
        test = read(field(request, "test"));
        return "{}";
      case "fit":
        long start = System.nanoTime();
        tree = new J48();
        tree.buildClassifier(train);
        return "{\"seconds\":" + (System.nanoTime() - start) / 1e9 + "}";
      case "leaves":
        return "{\"leaves\":" + tree.measureNumLeaves() + "}";
      case "predict":
        double[] answers = new double[test.numInstances()];
        for (int row = 0; row < answers.length; row++) answers[row] = tree.classifyInstance(test.instance(row));
        return "{\"answers\":" + java.util.Arrays.toString(answers) + "}";
      default:
        throw new IllegalArgumentException(request);
    }
  }

  public static void main(String[] arguments) throws Exception {
    BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
    for (String request; (request = input.readLine()) != null; ) System.out.println(answer(request));
  }
}
