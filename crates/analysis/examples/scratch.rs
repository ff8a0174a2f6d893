#![allow(warnings)]
#[path="../tests/it/privacy_support.rs"] mod s;
use mailtag_analysis::{privacy::*,message::*,sort::*};
use mailtag_model::*;
fn walk(p:&std::path::Path,o:&mut Vec<Vec<u8>>){ if p.is_dir(){for e in std::fs::read_dir(p).unwrap(){walk(&e.unwrap().path(),o)}}else{o.push(std::fs::read(p).unwrap())}}
fn rates(n:&str,ms:&[Message]){ let mut c=[0;5];let mut d=[0;5];let(mut a,mut b,mut k)=(0,0,0);
 for m in ms{let f=examine(m);for x in f.clear.iter(){c[x as usize]+=1} for x in f.doubtful.iter(){d[x as usize]+=1} a+=!f.clear.is_empty() as u32;b+=!f.clear.union(f.doubtful).is_empty() as u32; k+=(m.subject!=mailtag_analysis::text::clean(&m.subject_as_written)) as u32;}
 println!("{n}: n={} clear {a} withheld {b} {c:?} {d:?} context-masked {k}",ms.len());}
fn main(){ let mail=s::labelled("tuning");
 for l in &mail{let m=l.message();let f=examine(&m);let w=f.clear.union(f.doubtful);
  let shown=format!("{} {}",m.subject.as_str(),m.from.as_ref().unwrap().name.as_str());
  let bad= if l.marks.is_empty(){!w.is_empty()}else{w.intersection(l.marks).is_empty()};
  if bad {println!("{:?} c{:?} d{:?} {} | {} | {}",l.marks,f.clear,f.doubtful,l.from,l.subject,l.body.chars().take(60).collect::<String>());}
  if l.secret.as_ref().is_some_and(|x|shown.contains(x))||l.harmless.as_ref().is_some_and(|x|!shown.contains(x))||l.secret.is_none()&&shown.contains('•'){println!("MASK {} => {shown}",l.subject)}}
 println!("{}",s::Totals::of(&mail));
 let (sorter,key)=s::default_sorter(); let (mut r,mut only,mut wrong_sure,mut reach)=(0,0,0,0);
 for (i,(n,_)) in DEFAULT_CATEGORIES.iter().enumerate(){let b=std::fs::read(format!("/tmp/wt/analysis/tests/data/modern/{n}.mbox")).unwrap();
  let ms:Vec<_>=mail_parser::mailbox::mbox::MessageIterator::new(&b[..]).map(|e|{let e=e.unwrap().unwrap_contents();parse(&e,e.len() as u64)}).collect(); rates(n,&ms);
  for m in &ms{let p=sorter.plausible(&Features::of(m,&key)); r+=(p[0]==i as i64) as u32; only+=(p==[i as i64]) as u32; wrong_sure+=(p.len()==1&&p[0]!=i as i64) as u32;
   let f=examine(m); let al:Marks=match *n{"Finance"=>Mark::Money.into(),"Security"=>Mark::Access.into(),_=>Marks::NONE}; reach+=(p==[i as i64]&&f.clear.union(f.doubtful).is_subset(al)) as u32;}}
 println!("modern right {r} sure+right {only} sure+wrong {wrong_sure} reach {reach}");
 for d in ["legitimate","filed"]{let mut o=vec![];walk(format!("/tmp/det/{d}").as_ref(),&mut o);let ms:Vec<_>=o.iter().map(|e|parse(e,e.len() as u64)).collect();rates(d,&ms);}
}
